// What the programs about graphs share.
#pragma once

#include "common.cuh"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }

// Prints the type of each node, and the nodes that it waits for.
inline void describe(const char* title, cudaGraph_t graph) {
  cudaGraphNode_t nodes[32], before[32];
  size_t count = 32;
  OK(cudaGraphGetNodes(graph, nodes, &count));
  printf("%s:", title);
  for (size_t i = 0; i < count; ++i) {
    cudaGraphNodeType type;
    size_t edges = 32;
    OK(cudaGraphNodeGetType(nodes[i], &type));
    OK(cudaGraphNodeGetDependencies(nodes[i], before, nullptr, &edges));
    printf(" %zu=type%d", i, type);
    for (size_t other = 0; other < count; ++other) {
      for (size_t edge = 0; edge < edges; ++edge) {
        if (before[edge] == nodes[other]) printf("<%zu", other);
      }
    }
  }
  printf("\n");
}

// Launches a graph some times, waits, and destroys it.
inline void use_up(cudaGraph_t graph, int times = 1) {
  cudaGraphExec_t exec;
  cudaGetLastError();
  OK(cudaGraphInstantiate(&exec, graph));
  OK(cudaGraphDestroy(graph));
  for (int i = 0; i < times; ++i) OK(cudaGraphLaunch(exec, 0));
  OK(cudaGraphExecDestroy(exec));
  finish();
}
