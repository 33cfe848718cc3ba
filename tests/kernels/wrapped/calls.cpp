int count_calls() { return 0; }
