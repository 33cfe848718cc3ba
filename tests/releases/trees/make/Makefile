app: main.o answer.o
	nvcc $^ -o $@

%.o: %.cu
	nvcc -O2 -c $<
