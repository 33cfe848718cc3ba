cmake_minimum_required(VERSION 2.8)
project(app)
find_package(CUDA REQUIRED)
cuda_add_executable(app main.c answer.cu)
