NVCC ?= nvcc
# 75 runs on every GPU since 2018. Yours is in: nvidia-smi --query-gpu=compute_cap --format=csv
ARCH ?= 75
CFLAGS ?= -O2 -Wall

# Ask nvcc where its toolkit is: the one on PATH may be a wrapper, far from its headers.
TOOLKIT := $(shell $(NVCC) -v probe 2>&1 | sed -n 's/^.. TOP=//p')
ifeq ($(TOOLKIT),)
  $(error $(NVCC) was not found. Add the toolkit's bin folder to PATH, or set NVCC)
endif

CPPFLAGS += -Iinclude -isystem "$(TOOLKIT)/include" -MMD
# Machine code for ARCH, and PTX that newer GPUs compile when the program starts.
NVCCFLAGS = -O2 -gencode 'arch=compute_$(ARCH),code=[sm_$(ARCH),compute_$(ARCH)]' -Xcompiler -Wall
LDFLAGS += -L"$(TOOLKIT)/lib64" -L"$(TOOLKIT)/lib"
LDLIBS += -lcudart_static -lstdc++ -ldl -lrt -lpthread

OBJECTS = app/main.o src/square.o

squares: $(OBJECTS)
	$(CC) $(LDFLAGS) $^ $(LDLIBS) -o $@

# Make knows how to compile .c files, and not .cu files.
%.o: %.cu
	$(NVCC) $(NVCCFLAGS) -Iinclude -MMD -c $< -o $@

test: squares
	./squares

clean:
	rm -f squares $(OBJECTS) $(OBJECTS:.o=.d)

.PHONY: test clean
-include $(OBJECTS:.o=.d)
