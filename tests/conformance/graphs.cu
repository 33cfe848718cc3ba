#include <atomic>

#include "graph_common.cuh"

__global__ void subtract(int* number, int amount) { *number -= amount; }
__global__ void choose(cudaGraphConditionalHandle condition, const int* value) {
  cudaGraphSetConditional(condition, *value);
}
__device__ int variable[2];

cudaGraph_t new_graph() {
  cudaGraph_t graph;
  OK(cudaGraphCreate(&graph, 0));
  return graph;
}

// A kernel with two arguments, which need not outlive the call that takes them.
template <typename A, typename B>
struct Call {
  Call(void (*kernel)(A, B), A first, B second) : a(first), b(second) {
    parameters.func = (void*)kernel;
    parameters.gridDim = parameters.blockDim = 1;
    parameters.kernelParams = arguments;
  }
  operator const cudaKernelNodeParams*() const { return &parameters; }
  A a;
  B b;
  void* arguments[2] = {&a, &b};
  cudaKernelNodeParams parameters{};
};
using Step = Call<int*, int>;
using Choice = Call<cudaGraphConditionalHandle, const int*>;

cudaGraphNode_t add(cudaGraph_t graph, cudaGraphNode_t after, const cudaKernelNodeParams* kernel) {
  cudaGraphNode_t node;
  OK(cudaGraphAddKernelNode(&node, graph, after ? &after : nullptr, after ? 1 : 0, kernel));
  return node;
}

void launch(cudaGraphExec_t exec) {
  cudaGetLastError();
  OK(cudaGraphLaunch(exec, 0));
  finish();
}

void every_type_of_node() {
  Results<> results(8);
  int* memory;
  OK(cudaMalloc(&memory, 8 * sizeof(int)));
  OK(cudaMemset(memory, 0, 8 * sizeof(int)));
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  const cudaGraph_t graph = new_graph(), inner = new_graph();
  cudaGraphNode_t n[10];
  cudaMemsetParams fill{memory, 4 * sizeof(int), 0x0102, 2, 4, 2};
  OK(cudaGraphAddMemsetNode(&n[0], graph, nullptr, 0, &fill));
  add(inner, nullptr, Step(append, memory + 2, 7));
  OK(cudaGraphAddChildGraphNode(&n[1], graph, &n[0], 1, inner));
  add(inner, nullptr, Step(append, memory + 3, 9));
  OK(cudaGraphAddMemcpyNodeToSymbol(&n[2], graph, &n[0], 1, variable, memory, 4, 4,
                                    cudaMemcpyDeviceToDevice));
  OK(cudaGraphAddEmptyNode(&n[3], graph, &n[1], 2));
  OK(cudaGraphAddMemcpyNodeFromSymbol(&n[4], graph, &n[3], 1, memory + 7, variable, 4, 4,
                                      cudaMemcpyDeviceToDevice));
  OK(cudaGraphAddEventRecordNode(&n[5], graph, &n[4], 1, event));
  OK(cudaGraphAddEventWaitNode(&n[6], graph, &n[5], 1, event));
  OK(cudaGraphAddMemcpyNode1D(&n[7], graph, &n[6], 1, results, memory, 32, cudaMemcpyDefault));
  const cudaHostNodeParams host{[](void* data) { static_cast<int*>(data)[6] = 66; }, results};
  OK(cudaGraphAddHostNode(&n[8], graph, &n[7], 1, &host));
  describe("every type", graph);

  cudaMemcpy3DParms copy;
  cudaGraph_t child, clone;
  OK(cudaGraphMemsetNodeGetParams(n[0], &fill));
  OK(cudaGraphMemcpyNodeGetParams(n[7], &copy));
  printf("fill %x %u %zu %zu, copy %d %d %zu %zu %zu\n", fill.value, fill.elementSize, fill.width,
         fill.height, copy.srcPtr.ptr == memory, copy.dstPtr.ptr == results, copy.extent.width,
         copy.extent.height, copy.extent.depth);
  OK(cudaGraphChildGraphNodeGetGraph(n[1], &child));
  describe("child", child);
  SHOW(cudaGraphDestroy(child));
  SHOW(cudaGraphMemsetNodeGetParams(n[7], &fill));
  OK(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphNodeFindInClone(&n[9], n[0], inner));
  OK(cudaGraphNodeFindInClone(&n[9], n[0], clone));
  fill = {memory, 0, 5, 4, 8, 1};
  OK(cudaGraphMemsetNodeSetParams(n[9], &fill));
  fill.elementSize = 3;
  SHOW(cudaGraphMemsetNodeSetParams(n[9], &fill));
  SHOW(cudaGraphMemcpyNodeSetParams1D(n[7], nullptr, memory, 4, cudaMemcpyDefault));
  SHOW(cudaGraphMemcpyNodeSetParams1D(n[7], results, memory, 0, cudaMemcpyDefault));
  OK(cudaGraphMemcpyNodeSetParams(n[7], &copy));
  use_up(graph);
  results.print("every type");
  use_up(clone);
  results.print("its clone");
  OK(cudaFree(memory));
}

void edges() {
  Results<> number(1);
  const cudaGraph_t graph = new_graph();
  cudaGraphNode_t n[4], from[8], to[8];
  for (int i = 0; i < 4; ++i) n[i] = add(graph, nullptr, Step(append, number, i + 1));
  OK(cudaGraphAddDependencies(graph, n + 1, n, nullptr, 3));
  SHOW(cudaGraphAddDependencies(graph, n + 1, n, nullptr, 1));
  SHOW(cudaGraphAddDependencies(graph, n, n, nullptr, 1));
  SHOW(cudaGraphRemoveDependencies(graph, n, n + 3, nullptr, 1));
  SHOW(cudaGraphAddEmptyNode(from, new_graph(), n, 1));
  to[0] = to[1] = n[0];
  SHOW(cudaGraphAddEmptyNode(from, graph, to, 2));
  size_t count = 0, roots = 8, dependents = 8, few = 2;
  OK(cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &count));
  OK(cudaGraphGetRootNodes(graph, from, &roots));
  OK(cudaGraphNodeGetDependentNodes(n[2], to, nullptr, &dependents));
  printf("%zu edges, %zu roots %d %d, %zu dependents %d\n", count, roots, from[0] == n[3],
         from[1] == nullptr, dependents, to[0] == n[1]);
  OK(cudaGraphGetNodes(graph, from, &few));
  printf("with room for two: %zu\n", few);

  cudaGraphExec_t exec;
  SHOW(cudaGraphAddDependencies(graph, n, n + 3, nullptr, 1));
  cudaGraphInstantiateParams how{};
  SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
  printf("a cycle gives %d\n", how.result_out);
  OK(cudaGraphRemoveDependencies(graph, n, n + 3, nullptr, 1));
  SHOW(cudaGraphInstantiate(&exec, graph, 64));
  SHOW(cudaGraphInstantiate(&exec, graph, cudaGraphInstantiateFlagUpload));
  OK(cudaGraphInstantiate(&exec, graph, nullptr, nullptr, 0));
  OK(cudaGraphUpload(exec, 0));
  OK(cudaGraphDestroyNode(n[3]));
  describe("without its root", graph);
  launch(exec);
  number.print("against the order of adding");

  Step bad(append, number, 0);
  bad.parameters.blockDim = 2000;
  SHOW(cudaGraphAddKernelNode(from, graph, nullptr, 0, bad));
  bad.parameters.blockDim = 1;
  bad.parameters.kernelParams = nullptr;
  SHOW(cudaGraphAddKernelNode(from, graph, nullptr, 0, bad));
  bad.parameters.func = nullptr;
  SHOW(cudaGraphAddKernelNode(from, graph, nullptr, 0, bad));
  SHOW(cudaGraphLaunch(nullptr, 0));
  SHOW(cudaGraphDestroy(nullptr));
  SHOW(cudaGraphExecDestroy(nullptr));
  cudaGetLastError();
}

void update(const char* title, cudaGraphExec_t exec, cudaGraph_t graph) {
  cudaGraphExecUpdateResultInfo info;
  const cudaError_t status = cudaGraphExecUpdate(exec, graph, &info);
  printf("%s: %s, result %d, names a node %d\n", title, cudaGetErrorName(status), info.result,
         info.errorNode != nullptr);
}

void updates() {
  Results<> number(1);
  const cudaGraph_t graph = new_graph();
  const cudaGraphNode_t first = add(graph, nullptr, Step(append, number, 1));
  const cudaGraphNode_t second = add(graph, first, Step(append, number, 2));
  cudaGraphExec_t exec;
  OK(cudaGraphInstantiateWithFlags(&exec, graph, cudaGraphInstantiateFlagUseNodePriority));
  OK(cudaGraphKernelNodeSetParams(first, Step(append, number, 3)));
  launch(exec);
  OK(cudaGraphExecKernelNodeSetParams(exec, second, Step(subtract, number, 4)));
  launch(exec);
  number.print("a node of the executable graph");
  cudaKernelNodeParams kept;
  unsigned is_enabled;
  unsigned long long flags;
  OK(cudaGraphKernelNodeGetParams(second, &kept));
  OK(cudaGraphNodeSetEnabled(exec, first, 0));
  update("the same graph", exec, graph);
  OK(cudaGraphNodeGetEnabled(exec, first, &is_enabled));
  OK(cudaGraphExecGetFlags(exec, &flags));
  printf("kept %d %d, enabled %u, flags %llu\n", kept.func == (void*)append,
         *static_cast<int*>(kept.kernelParams[1]), is_enabled, flags);
  launch(exec);
  number.print("disabled");
  OK(cudaGraphNodeSetEnabled(exec, first, 1));

  cudaGraph_t other = new_graph();
  cudaGraphNode_t late = add(other, nullptr, Step(subtract, number, 1));
  update("too few nodes", exec, other);
  cudaGraphNode_t early = add(other, nullptr, Step(append, number, 9));
  update("no edge", exec, other);
  OK(cudaGraphAddDependencies(other, &early, &late, nullptr, 1));
  update("added in another order", exec, other);
  SHOW(cudaGraphExecKernelNodeSetParams(exec, late, Step(append, number, 4)));
  OK(cudaGraphDestroyNode(early));
  OK(cudaGraphAddEmptyNode(&early, other, nullptr, 0));
  OK(cudaGraphAddDependencies(other, &early, &late, nullptr, 1));
  update("another type", exec, other);
  launch(exec);
  number.print("updated");

  cudaKernelNodeAttrValue value{};
  value.priority = -1;
  OK(cudaGraphKernelNodeSetAttribute(first, cudaKernelNodeAttributePriority, &value));
  OK(cudaGraphKernelNodeCopyAttributes(second, first));
  OK(cudaGraphKernelNodeGetAttribute(first, cudaKernelNodeAttributePriority, &value));
  printf("priority %d\n", value.priority);

  int *memory, *pinned;
  OK(cudaMalloc(&memory, 256));
  OK(cudaMallocHost(&pinned, 256));
  other = new_graph();
  cudaMemsetParams fill{memory, 16, 1, 1, 16, 4};
  OK(cudaGraphAddMemsetNode(&early, other, nullptr, 0, &fill));
  OK(cudaGraphAddMemcpyNode1D(&late, other, &early, 1, pinned, memory, 4, cudaMemcpyDefault));
  OK(cudaGraphInstantiate(&exec, other));
  fill.value = 2;
  SHOW(cudaGraphExecMemsetNodeSetParams(exec, early, &fill));
  SHOW(cudaGraphExecMemcpyNodeSetParams1D(exec, late, pinned + 1, memory, 8, cudaMemcpyDefault));
  SHOW(cudaGraphExecMemsetNodeSetParams(exec, late, &fill));
  launch(exec);
  printf("copied %x\n", pinned[2]);
  fill.height = 2;
  SHOW(cudaGraphExecMemsetNodeSetParams(exec, early, &fill));
  OK(cudaGraphMemcpyNodeSetParams1D(late, memory + 4, memory, 8, cudaMemcpyDefault));
  update("another kind of memory", exec, other);
  OK(cudaFree(memory));
  OK(cudaFreeHost(pinned));
}

// Adds a kernel that sets a condition from `value`, and then a conditional node.
cudaGraph_t* add_conditional(cudaGraph_t graph, cudaGraphNode_t& last, const int* value,
                             cudaGraphConditionalNodeType type, unsigned bodies) {
  cudaGraphNodeParams node{cudaGraphNodeTypeConditional};
  OK(cudaGraphConditionalHandleCreate(&node.conditional.handle, graph));
  node.conditional.type = type;
  node.conditional.size = bodies;
  const cudaGraphNode_t setter = add(graph, last, Choice(choose, node.conditional.handle, value));
  OK(cudaGraphAddNode(&last, graph, &setter, nullptr, 1, &node));
  return node.conditional.phGraph_out;
}

void conditionals() {
  Results<> results(4);
  int* const left = results + 3;
  cudaGraph_t graph = new_graph(), clone;
  cudaGraphNodeParams loop{cudaGraphNodeTypeConditional};
  OK(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1,
                                      cudaGraphCondAssignDefault));
  cudaGraphExec_t exec, second;
  cudaGraphInstantiateParams how{};
  SHOW(cudaGraphInstantiateWithParams(&exec, graph, &how));
  printf("an unused condition gives %d\n", how.result_out);
  cudaGraphNode_t node, last = nullptr;
  loop.conditional.type = cudaGraphCondTypeWhile;
  loop.conditional.size = 2;
  SHOW(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
  loop.conditional.size = 1;
  OK(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));
  const cudaGraph_t body = loop.conditional.phGraph_out[0];
  SHOW(cudaGraphAddNode(&node, graph, nullptr, nullptr, 0, &loop));

  last = add(body, last, Step(subtract, left, 1));
  add(add_conditional(body, last, left, cudaGraphCondTypeIf, 1)[0], nullptr,
      Step(append, results, 1));
  cudaGraph_t* branches = add_conditional(body, last, left, cudaGraphCondTypeIf, 2);
  for (int i = 0; i < 2; ++i) add(branches[i], nullptr, Step(append, results + 1, i + 1));
  branches = add_conditional(body, last, left, cudaGraphCondTypeSwitch, 3);
  for (int i = 0; i < 3; ++i) add(branches[i], nullptr, Step(append, results + 2, i + 5));
  add(body, last, Choice(choose, loop.conditional.handle, left));

  OK(cudaGraphInstantiate(&exec, graph));
  SHOW(cudaGraphInstantiate(&second, graph));
  SHOW(cudaGraphClone(&clone, graph));
  SHOW(cudaGraphAddChildGraphNode(&node, new_graph(), nullptr, 0, graph));
  SHOW(cudaGraphInstantiate(&second, body));
  for (const int rounds : {5, 2}) {
    *left = rounds;
    launch(exec);
    results.print("conditionals");
  }
  OK(cudaGraphExecDestroy(exec));
  const cudaHostNodeParams host{[](void*) {}, nullptr};
  SHOW(cudaGraphAddHostNode(&node, body, nullptr, 0, &host));
  SHOW(cudaGraphInstantiate(&second, graph));
  cudaGetLastError();
}

bool has_graph_memory(cudaGraphMemAttributeType attribute) {
  unsigned long long bytes;
  OK(cudaDeviceGetGraphMemAttribute(0, attribute, &bytes));
  return bytes > 0;
}

void memory_nodes() {
  cudaMemAllocNodeParams wanted{};
  wanted.poolProps.allocType = cudaMemAllocationTypePinned;
  wanted.poolProps.location.type = cudaMemLocationTypeDevice;
  wanted.bytesize = 1000;
  cudaGraph_t maker = new_graph(), freer = new_graph(), clone;
  cudaGraphNode_t allocation, filled, node;
  OK(cudaGraphAddMemAllocNode(&allocation, maker, nullptr, 0, &wanted));
  int* const memory = static_cast<int*>(wanted.dptr);
  const cudaMemsetParams fill{memory, 0, 4, 4, 250, 1};
  OK(cudaGraphAddMemsetNode(&filled, maker, &allocation, 1, &fill));
  add(maker, filled, Step(append, memory, 2));
  SHOW(cudaGraphDestroyNode(allocation));
  SHOW(cudaGraphRemoveDependencies(maker, &allocation, &filled, nullptr, 1));
  SHOW(cudaGraphClone(&clone, maker));
  SHOW(cudaGraphAddMemFreeNode(&node, freer, nullptr, 0, memory + 1));
  OK(cudaGraphAddMemFreeNode(&node, freer, nullptr, 0, memory));
  SHOW(cudaGraphAddMemFreeNode(&node, freer, nullptr, 0, memory));

  cudaGraphExec_t make, free_it, second;
  OK(cudaGraphInstantiate(&make, maker));
  OK(cudaGraphInstantiate(&free_it, freer));
  SHOW(cudaGraphInstantiate(&second, maker));
  printf("reserved before a launch: %d\n", has_graph_memory(cudaGraphMemAttrReservedMemCurrent));
  SHOW(cudaGraphLaunch(free_it, 0));
  launch(make);
  int value;
  OK(cudaMemcpy(&value, memory, sizeof value, cudaMemcpyDeviceToHost));
  printf("it outlives the launch: %d\n", value);
  SHOW(cudaGraphLaunch(make, 0));
  launch(free_it);
  launch(make);
  OK(cudaFreeAsync(memory, 0));
  OK(cudaGraphExecDestroy(make));
  OK(cudaGraphInstantiate(&make, maker, cudaGraphInstantiateFlagAutoFreeOnLaunch));
  launch(make);
  launch(make);
  OK(cudaGraphExecDestroy(make));
  OK(cudaGraphDestroy(maker));
  OK(cudaDeviceGraphMemTrim(0));
  printf("in use: %d\n", has_graph_memory(cudaGraphMemAttrUsedMemCurrent));
  SHOW(cudaFree(memory));
  SHOW(cudaFree(memory));
  OK(cudaDeviceGraphMemTrim(0));
  printf("trimmed: %d, at most %d\n", has_graph_memory(cudaGraphMemAttrReservedMemCurrent),
         has_graph_memory(cudaGraphMemAttrReservedMemHigh));
  cudaGetLastError();
}

void user_objects() {
  static std::atomic<bool> is_destroyed;
  cudaUserObject_t object;
  OK(cudaUserObjectCreate(
      &object, &is_destroyed, [](void*) { is_destroyed = true; }, 2,
      cudaUserObjectNoDestructorSync));
  const cudaGraph_t graph = new_graph();
  cudaGraphExec_t exec;
  OK(cudaGraphRetainUserObject(graph, object, 1, cudaGraphUserObjectMove));
  OK(cudaUserObjectRelease(object));
  OK(cudaGraphInstantiate(&exec, graph));
  OK(cudaGraphDestroy(graph));
  printf("a user object is destroyed early: %d\n", is_destroyed.load());
  OK(cudaGraphExecDestroy(exec));
  // CUDA may call the destructor on a thread of its own.
  while (!is_destroyed) finish();
}

int main() {
  every_type_of_node();
  edges();
  updates();
  conditionals();
  memory_nodes();
  user_objects();
}
