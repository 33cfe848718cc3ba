// A program's entry point. It is apart from runtime.c because a DLL has no main.

int* __p___argc(void);
char*** __p___argv(void);
int _configure_narrow_argv(int mode);
void construct_globals(void);
void exit(int status);
int main(int argc, char** argv);

void mainCRTStartup(void) {
  const int without_expanding_wildcards = 1;
  _configure_narrow_argv(without_expanding_wildcards);
  construct_globals();
  exit(main(*__p___argc(), *__p___argv()));
}
