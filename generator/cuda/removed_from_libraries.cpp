#include "cuda/removed_from_libraries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct RemovedFamily {
  /// A pattern for the whole name.
  std::string_view names;
  std::string_view removed_in;
  /// "{1}" stands for the pattern's first group.
  std::string_view replacement;
};

constexpr std::array gone_from_runtime = std::to_array<RemovedFamily>({
    {R"((?:texture_fetch_functions|surface_functions|cuda_(?:texture|surface)_types)\.h)",
     "CUDA 13", "<cuda_runtime.h>, which has all that remains of it"},
});

constexpr std::array gone_from_cusparse = std::to_array<RemovedFamily>({
    {"cusparse[SDCZ]csrmv(?:_v2|_mp)?", "CUDA 11", "cusparseSpMV, with cusparseCreateCsr"},
    {"cusparse[SDCZ]csrmm2?(?:_v2)?", "CUDA 11", "cusparseSpMM, with cusparseCreateCsr"},
    {"cusparse[SDCZX]csrgemm(?:Nnz)?", "CUDA 11", "cusparseSpGEMM"},
    {"cusparse([SDCZX]csrgeam)", "CUDA 11", "cusparse{1}2"},
    {"cusparseXcsrgeamNnz", "CUDA 11", "cusparseXcsrgeam2Nnz"},
    {"cusparse[SDCZ]csr2csc(?:_v2)?|cusparseCsr2cscEx", "CUDA 11", "cusparseCsr2cscEx2"},
    {R"(cusparse(?:[SDCZ]c|C)srsv_(?:analysis|solve)\w*)", "CUDA 11", "cusparseSpSV"},
    {R"(cusparse[SDCZ]csrsm_(?:analysis|solve)\w*)", "CUDA 11", "cusparseSpSM"},
    {"cusparse(?:Create|Destroy)?SolveAnalysisInfo(?:_t)?", "CUDA 11",
     "cusparseSpSV, whose analysis is kept in a cusparseSpSVDescr_t"},
    {"cusparse([SDCZ]csri(?:c|lu)0)", "CUDA 11", "cusparse{1}2"},
    {"cusparse([SDCZ]gtsv)", "CUDA 11", "cusparse{1}2, with a buffer"},
    {"cusparse([SDCZ])gtsv_nopivot", "CUDA 11", "cusparse{1}gtsv2_nopivot, with a buffer"},
    {"cusparse([SDCZ])gtsvStridedBatch", "CUDA 11", "cusparse{1}gtsv2StridedBatch, with a buffer"},
    {"cusparse[SDCZ]dotc?i(?:_v2)?", "CUDA 11", "cusparseSpVV"},
    {R"(cusparse\w*[Hh]yb\w*|CUSPARSE_HYB_\w+)", "CUDA 11",
     "the CSR format, with cusparseSpMV and cusparseSpSV"},
    {R"(cusparseCsrmvEx\w*|cusparseAlgMode_t|CUSPARSE_ALG_MERGE_PATH)", "CUDA 12", "cusparseSpMV"},
    {R"((?:cusparse\w+)?[Cc]srsv2\w*)", "CUDA 12", "cusparseSpSV, with a cusparseSpSVDescr_t"},
    {R"((?:cusparse\w+)?[Cc]srsm2\w*)", "CUDA 12", "cusparseSpSM, with a cusparseSpSMDescr_t"},
    {R"((?:cusparse\w+)?[Cc]srgemm2\w*)", "CUDA 12", "cusparseSpGEMM"},
    {"cusparse[SDCZ]dense2cs[rc]", "CUDA 12", "cusparseDenseToSparse_convert"},
    {"cusparse[SDCZ]cs[rc]2dense", "CUDA 12", "cusparseSparseToDense"},
    {"cusparse[SDCZ]axpyi(?:_v2)?", "CUDA 12", "cusparseAxpby"},
    {"cusparse[SDCZ]gthrz?", "CUDA 12", "cusparseGather"},
    {"cusparse[SDCZ]sctr", "CUDA 12", "cusparseScatter"},
    {"cusparse[SD]roti(?:_v2)?", "CUDA 12", "cusparseRot"},
    {"cusparse[SDCZ]gemmi", "CUDA 12", "cusparseSpMM"},
    {R"(cusparseConstrainedGeMM\w*)", "CUDA 12", "cusparseSDDMM"},
    {"cusparseCreateCooAoS|cusparseCooAoSGet|CUSPARSE_FORMAT_COO_AOS", "CUDA 12",
     "cusparseCreateCoo, with the rows and the columns in separate arrays"},
    {"CUSPARSE_(M[VM])_ALG_DEFAULT", "CUDA 12", "CUSPARSE_SP{1}_ALG_DEFAULT"},
    {"CUSPARSE_CSRMV_(ALG[12])", "CUDA 12", "CUSPARSE_SPMV_CSR_{1}"},
    {"CUSPARSE_COOMV_ALG", "CUDA 12", "CUSPARSE_SPMV_COO_ALG1"},
    {"CUSPARSE_CSRMM_ALG1", "CUDA 12", "CUSPARSE_SPMM_CSR_ALG1"},
    {"CUSPARSE_COOMM_(ALG[123])", "CUDA 12", "CUSPARSE_SPMM_COO_{1}"},
    {"CUSPARSE_CSR2CSC_ALG2", "CUDA 12", "CUSPARSE_CSR2CSC_ALG1"},
});

constexpr std::array gone_from_cufft = std::to_array<RemovedFamily>({
    {"CUFFT_COMPATIBILITY_NATIVE", "CUDA 8",
     "FFTW's layout, which pads the rows of a real transform in place"},
    {"cufftSetCompatibilityMode", "CUDA 9.1",
     "nothing: remove the call, and lay the data out as FFTW does"},
    {"CUFFT_(?:INCOMPLETE_PARAMETER_LIST|PARSE_ERROR|LICENSE_ERROR)", "CUDA 13",
     "nothing: remove the case, since no function returns it"},
});

constexpr std::array gone_from_cusolver = std::to_array<RemovedFamily>({
    {"cusolverDnG((?:eqrf|etr[fs]|esvd)(?:_bufferSize)?)", "CUDA 13", "cusolverDnXg{1}"},
    {"cusolverDnP(otr[fs](?:_bufferSize)?)", "CUDA 13", "cusolverDnXp{1}"},
    {"cusolverDnS(yevdx?(?:_bufferSize)?)", "CUDA 13", "cusolverDnXs{1}"},
});

constexpr std::array gone_from_npp = std::to_array<RemovedFamily>({
    {R"(nppiGraphcut\w*|NppiGraphcutState)", "CUDA 8", "another library's graph cut"},
    {"(?:lib)?nppi", "CUDA 9", "the libraries that it was split into, such as nppig and nppicc"},
    {R"([Nn]ppi(?:De|En)code(?:Optimize)?Huffman\w*|(?:lib)?nppicom)", "CUDA 11", "nvJPEG"},
    {R"([Nn]ppiDCT(?:Quant|Init|Free|State)\w*)", "CUDA 11", "nvJPEG"},
    {"npp[GS]etStream(?:Context|NumSMs|MaxThreadsPerSM)?", "CUDA 13",
     "an NppStreamContext that you fill from cudaGetDeviceProperties, and pass to the functions "
     "that end in _Ctx"},
    {"nppGet(?:Gpu(?:Name|NumSMs|DeviceProperties)|MaxThreadsPer(?:Block|SM))", "CUDA 13",
     "cudaGetDeviceProperties"},
    // Those that allocate, or only work something out on the host, have no form with _Ctx.
    {R"((?!nppi\w*Get(?!BufferHost)|\w*(?:Malloc|Host_|_Ctx))(npp[is][A-Z\d]\w*_\d+[usf]\w*))",
     "CUDA 13", "{1}_Ctx, with an NppStreamContext as its last argument"},
});

constexpr std::array gone_from_cudnn = std::to_array<RemovedFamily>({
    {"(cudnnGetConvolution(?:Forward|BackwardData|BackwardFilter)Algorithm)", "cuDNN 8",
     "{1}_v7, and take the first result whose memory you can spare"},
    {R"(CUDNN_CONVOLUTION_\w+_(?:PREFER_FASTEST|NO_WORKSPACE|SPECIFY_WORKSPACE_LIMIT))", "cuDNN 8",
     "cudnnGetConvolutionForwardAlgorithm_v7 and its like, which take no preference"},
    {R"(cudnnConvolution\w+Preference_t)", "cuDNN 8",
     "cudnnGetConvolutionForwardAlgorithm_v7 and its like, which take no preference"},
    {"cudnn([GS]et)RNNDescriptor(?:_v5)?", "cuDNN 8", "cudnn{1}RNNDescriptor_v8"},
    {"cudnn([GS]et)RNN(?:Descriptor_v6|BiasMode|MatrixMathType|PaddingMode|ProjectionLayers)",
     "cuDNN 9", "cudnn{1}RNNDescriptor_v8"},
    {"cudnnRNNForward(?:Inference|Training)(?:Ex)?", "cuDNN 9", "cudnnRNNForward"},
    {"(cudnnRNN(?:BackwardData|BackwardWeights|[GS]etClip))(?:Ex)?", "cuDNN 9", "{1}_v8"},
    {"cudnnGetRNN(?:Workspace|TrainingReserve)Size", "cuDNN 9", "cudnnGetRNNTempSpaceSizes"},
    {"cudnnGetRNNParamsSize", "cuDNN 9", "cudnnGetRNNWeightSpaceSize"},
    {"cudnnGetRNNLinLayer(?:Matrix|Bias)Params", "cuDNN 9", "cudnnGetRNNWeightParams"},
    {R"(cudnn\w*PersistentRNNPlan(?:_t)?)", "cuDNN 9", "cudnnBuildRNNDynamic"},
    {R"(cudnn(?:Find|Get|Set)RNN\w*Algorithm\w*)", "cuDNN 9",
     "the algorithm that you give to cudnnSetRNNDescriptor_v8"},
    {R"(cudnn[A-Za-z]*Algorithm(?:Descriptor|Performance)(?:_t)?|cudnnAlgorithm_t)", "cuDNN 9",
     "the algorithm's own enumeration, such as cudnnConvolutionFwdAlgo_t"},
    {"cudnn(Ops|Cnn|Adv)(?:Infer|Train)VersionCheck", "cuDNN 9", "cudnn{1}VersionCheck"},
    {R"(cudnn_(ops|cnn|adv)_(?:infer|train)(?:\.h)?)", "cuDNN 9", "cudnn_{1}"},
});

constexpr std::array gone_from_thrust = std::to_array<RemovedFamily>({
    {"thrust::(?:un|bin)ary_(?:function|traits)", "CUDA 13",
     "nothing: a functor needs no base class, so remove it"},
    {"thrust::identity", "CUDA 13", "cuda::std::identity, which takes no template argument"},
    {"thrust::(?:not[12]|(?:un|bin)ary_negate)", "CUDA 13", "thrust::not_fn"},
    {"thrust::(optional|make_optional|nullopt(?:_t)?)", "CUDA 13",
     "cuda::std::{1}, from <cuda/std/optional>"},
    {R"(thrust::pinned_allocator|thrust/[\w/]+/pinned_allocator\.h)", "CUDA 12",
     "thrust::universal_host_pinned_allocator, from <thrust/universal_allocator.h>"},
    {"thrust::numeric_limits", "CUDA 13", "cuda::std::numeric_limits, from <cuda/std/limits>"},
    {"thrust::(void_t|remove_cvref(?:_t)?)", "CUDA 13",
     "cuda::std::{1}, from <cuda/std/type_traits>"},
    {"thrust::null_type", "CUDA 13", "nothing: a tuple takes any number of types, so leave it out"},
    {R"(thrust::(?:async|device_future|device_event)|thrust/(?:async/\w+|future|event)\.h)",
     "CUDA 13", "the ordinary algorithm, with the policy thrust::cuda::par_nosync.on(stream)"},
    {R"(thrust/(optional|limits)\.h)", "CUDA 13", "<cuda/std/{1}>"},
});

constexpr std::array gone_from_cub = std::to_array<RemovedFamily>({
    {"(?:cub::)?TexRefInputIterator", "CUDA 12", "cub::TexObjInputIterator"},
    {"cub::(?:If|Equals|EnableIf|IsPointer|IsVolatile|RemoveQualifiers)", "CUDA 12",
     "its like in <type_traits>"},
    {"cub::Sum", "CUDA 13", "cuda::std::plus<>"},
    {"cub::Max", "CUDA 13", "cuda::maximum<>, from <cuda/functional>"},
    {"cub::Min", "CUDA 13", "cuda::minimum<>, from <cuda/functional>"},
    {"cub::Difference", "CUDA 13", "cuda::std::minus<>"},
    {"cub::Division", "CUDA 13", "cuda::std::divides<>"},
    {"cub::Equality", "CUDA 13", "cuda::std::equal_to<>"},
    {"cub::Inequality", "CUDA 13", "cuda::std::not_equal_to<>"},
    {"(?:cub::)?TransformInputIterator", "CUDA 13", "thrust::make_transform_iterator"},
    {"(?:cub::)?CountingInputIterator", "CUDA 13", "thrust::counting_iterator"},
    {"(?:cub::)?ConstantInputIterator", "CUDA 13", "thrust::constant_iterator"},
    {"(?:cub::)?DiscardOutputIterator", "CUDA 13", "thrust::discard_iterator"},
    {R"(cub/iterator/(transform|counting|constant|discard)_(?:in|out)put_iterator\.cuh)", "CUDA 13",
     "<thrust/iterator/{1}_iterator.h>"},
    {"cub::LaneId", "CUDA 13", "cuda::ptx::get_sreg_laneid(), from <cuda/ptx>"},
    {"cub::WarpId", "CUDA 13", "cuda::ptx::get_sreg_warpid(), from <cuda/ptx>"},
    {"cub::LaneMask[LG][te]", "CUDA 13",
     "cuda::ptx::get_sreg_lanemask_lt() and its like, from <cuda/ptx>"},
    {"cub::CTA_SYNC(?:_AND|_OR)?", "CUDA 13", "__syncthreads and its like"},
    {"cub::WARP_SYNC", "CUDA 13", "__syncwarp"},
    {"cub::(?:WARP_(?:ANY|ALL|BALLOT)|SHFL_IDX_SYNC)", "CUDA 13",
     "__any_sync, __all_sync, __ballot_sync or __shfl_sync, which take the mask first"},
    {"(?:cub::)?Int2Type", "CUDA 13", "cuda::std::integral_constant<int, N>"},
    {"cub::FpLimits", "CUDA 13", "cuda::std::numeric_limits"},
    {"cub::DivideAndRoundUp|CUB_QUOTIENT_CEILING", "CUDA 13", "cuda::ceil_div, from <cuda/cmath>"},
    {"CUB_ROUND_(?:UP|DOWN)_NEAREST", "CUDA 13",
     "cuda::round_up or cuda::round_down, from <cuda/cmath>"},
    {"cub::min|CUB_MIN", "CUDA 13", "cuda::std::min"},
    {"cub::max|CUB_MAX", "CUDA 13", "cuda::std::max"},
    {"cub::Swap", "CUDA 13", "cuda::std::swap"},
    {"cub::Mutex", "CUDA 13", "std::mutex"},
    {R"(cub::GridBarrier(?:Lifetime)?|cub/grid/grid_barrier\.cuh)", "CUDA 13",
     "cooperative_groups::this_grid().sync(), in a cooperative launch"},
    {R"((?:cub::)?DeviceSpmv|cub/device/device_spmv\.cuh)", "CUDA 13", "cusparseSpMV"},
});

constexpr std::array gone_from_nvrtc = std::to_array<RemovedFamily>({
    {"nvrtcGetNVVM(Size|)", "CUDA 13", "nvrtcGetLTOIR{1}"},
});

constexpr std::array gone_from_nvtx = std::to_array<RemovedFamily>({
    {R"((?:lib)?nvToolsExt(?:\w*\.h|64_1)?)", "CUDA 12.9",
     "<nvtx3/nvToolsExt.h>, which needs no library (in CMake, CUDA::nvtx3)"},
});

constexpr std::array gone_from_nvgraph = std::to_array<RemovedFamily>({
    {R"(nvgraph[A-Z]\w+|NVGRAPH_\w+|(?:lib)?nvgraph(?:\.h)?)", "CUDA 11", "cuGraph, from RAPIDS"},
});

struct RemovalsOfLibrary {
  std::string_view library;
  /// The first that fits is taken.
  std::span<const RemovedFamily> families;
};

constexpr std::array removals_of_libraries = std::to_array<RemovalsOfLibrary>({
    {"the CUDA runtime", gone_from_runtime},
    {"cuSPARSE", gone_from_cusparse},
    {"cuFFT", gone_from_cufft},
    {"cuSOLVER", gone_from_cusolver},
    {"NPP", gone_from_npp},
    {"cuDNN", gone_from_cudnn},
    {"Thrust", gone_from_thrust},
    {"CUB", gone_from_cub},
    {"NVRTC", gone_from_nvrtc},
    {"NVTX", gone_from_nvtx},
    {"nvGRAPH", gone_from_nvgraph},
});

constexpr std::array library_stand_ins = std::to_array<LibraryStandIn>({
    {"thrust::identity", "cuweld_identity"},
    {"thrust::unary_function", "cuweld_unary_function"},
    {"thrust::binary_function", "cuweld_binary_function"},
    {"thrust::not1", "cuweld_not"},
    {"thrust::not2", "cuweld_not"},
    {"thrust::pinned_allocator", "cuweld_pinned_allocator"},
    {"cub::Sum", "cuweld_plus"},
    {"cub::Difference", "cuweld_minus"},
    {"cub::Division", "cuweld_divides"},
    {"cub::Max", "cuweld_maximum"},
    {"cub::Min", "cuweld_minimum"},
    {"cub::Equality", "cuweld_equal_to"},
    {"cub::Inequality", "cuweld_not_equal_to"},
    {"cub::LaneId", "cuweld_lane"},
    {"cub::TransformInputIterator", "cuweld_transform_iterator"},
    {"cub::CountingInputIterator", "cuweld_counting_iterator"},
    {"cub::ConstantInputIterator", "cuweld_constant_iterator"},
    {"CUB_MAX", "CUWELD_LARGER"},
    {"CUB_MIN", "CUWELD_SMALLER"},
    {"cufftSetCompatibilityMode", "cuweld_keep_fftw_layout",
     "cuFFT now always pads the rows of a real transform in place, as FFTW does; see that the data "
     "is laid out so"},
});

struct MergedHeader {
  std::string_view header;
  std::string_view successor;
};

constexpr std::array merged_headers = std::to_array<MergedHeader>({
    {"thrust/min_element.h", "thrust/extrema.h"},
    {"thrust/max_element.h", "thrust/extrema.h"},
    {"thrust/is_sorted.h", "thrust/sort.h"},
    {"thrust/set_intersection.h", "thrust/set_operations.h"},
    {"thrust/swap_ranges.h", "thrust/swap.h"},
    {"thrust/utility.h", "thrust/swap.h"},
});

/// The name as the tables spell it: "cub::Sum" for "::my::cub::CUB_300001_SM_750::Sum()".
std::string as_in_removal_tables(std::string_view name) {
  // Thrust and CUB have an inner namespace for each version, and a project may add an outer one.
  if (const Match member =
          search(name, R"(^[\w:]*?\b(thrust|cub)::(?:(?:THRUST|CUB)_\d\w*::)?)"
                       R"((?:(?:system::)?cuda::experimental::|experimental::cuda::)?(\w+))")) {
    return member[1] + "::" + member[2];
  }
  // Linkers add __imp_ before a name from a DLL, and a version after one from a shared library.
  return search(name, R"(^(?:::|__imp_)?([\w:/]*(?:\.(?:h|cuh)\b)?))")[1];
}

}  // namespace

std::optional<LibraryRemoval> find_removed_from_library(std::string_view name) {
  const std::string plain = as_in_removal_tables(name);
  for (const RemovalsOfLibrary& lost : removals_of_libraries) {
    for (const RemovedFamily& family : lost.families) {
      if (const Match match = search(plain, fmt::format("^(?:{})$", family.names))) {
        return LibraryRemoval{lost.library, family.removed_in,
                              replace_all(family.replacement, "{1}", match.view(1))};
      }
    }
  }
  return std::nullopt;
}

const LibraryStandIn* find_library_stand_in(std::string_view name) {
  const std::string plain = as_in_removal_tables(name);
  const auto* const found =
      std::ranges::find(library_stand_ins, std::string_view(plain), &LibraryStandIn::name);
  return found != library_stand_ins.end() ? found : nullptr;
}

std::vector<std::string_view> last_words_with_stand_ins() {
  std::vector<std::string_view> words;
  words.reserve(library_stand_ins.size());
  for (const LibraryStandIn& one : library_stand_ins) {
    const std::size_t colon = one.name.rfind(':');
    words.push_back(colon == std::string_view::npos ? one.name : one.name.substr(colon + 1));
  }
  return words;
}

std::string_view successor_of_header(std::string_view header) {
  const auto* const found = std::ranges::find(merged_headers, header, &MergedHeader::header);
  return found != merged_headers.end() ? found->successor : "";
}

bool has_only_stand_ins(std::string_view header) {
  return matches(header, R"(^thrust/.*/pinned_allocator\.h$|)"
                         R"(^cub/iterator/(transform|counting|constant)_input_iterator\.cuh$)");
}

}  // namespace cuweld
