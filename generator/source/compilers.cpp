#include "source/compilers.hpp"

#include <array>

#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {

Tool tool_named(std::string_view program) {
  const Match name = search(
      program,
      R"((?:^|[/\\\x01]|-(?=g))(nvcc|NVCC|gcc|cc|clang|icc|icx|mpicc|g\+\+|c\+\+|clang\+\+|icpc|icpx|mpicxx|mpic\+\+|mpiCC|gfortran|f77|g77|f90|f95|g95|ifort|ifx|mpif90|mpif77|mpifort|ar)(?:-[\d.]+)?(?:\.exe)?$)");
  if (!name) {
    return Tool::none;
  }
  if (is_listed(name.view(1), "nvcc NVCC ar")) {
    return name.view(1) == "ar" ? Tool::archiver : Tool::nvcc;
  }
  if (is_listed(name.view(1), "gcc cc clang icc icx mpicc")) {
    return Tool::c;
  }
  return matches(name.view(1), R"(f|\d)") ? Tool::fortran : Tool::cxx;
}

bool takes_value(std::string_view flag, Tool tool) {
  return is_listed(flag,
                   "-o -I -L -D -U -l -x -include -isystem -iquote -idirafter -MF -MT -MQ -Xlinker "
                   "-J --param -imacros -framework -module -check -warn -isysroot") ||
         (tool == Tool::nvcc &&
          is_listed(
              flag,
              "-Xcompiler --compiler-options --linker-options -Xptxas --ptxas-options -Xnvlink "
              "-Xcudafe -Xfatbin -Xarchive -ccbin --compiler-bindir -arch --gpu-architecture "
              "-code --gpu-code -gencode --generate-code -std --std -rdc --relocatable-device-code "
              "-maxrregcount --maxrregcount -odir --output-file --include-path "
              "--library-path --library --define-macro --pre-include -cudart --cudart "
              "--default-stream -default-stream --threads -t -Werror --Werror --x -diag-suppress "
              "--diag-suppress "
              "--options-file -optf --machine -m --fmad -fmad -ftz --ftz -prec-div --prec-div "
              "-prec-sqrt --prec-sqrt --keep-dir"));
}

bool is_host_only_flag(std::string_view flag) {
  return matches(
      flag,
      R"(^(?:-f(?!mad|tz|atbin|orward|device|random-seed|syntax-only)[\w+=,-]+|-W(?!error\b|no-deprecated-(?:gpu-targets|declarations)|reorder|default-stream|ext-lambda|missing-launch)[\w,=/.$-]+|-m(?:arch|tune|cpu|avx|sse|fma)\S*|-pthread|-pedantic\S*|-pipe|-rdynamic|-static|-O(?:s|g|fast)|-g(?:3|gdb)\d?|-std=(?:gnu\S+|c\d+|c\+\+[01][xyz]))$)");
}

std::string_view library_of(std::string_view function) {
  static const std::array libraries = std::to_array<std::pair<Pattern, std::string_view>>({
      {Pattern("^cublasLt[A-Z]"), "cublasLt"},
      {Pattern("^cublas[A-Z]"), "cublas"},
      {Pattern("^cufft[A-Z]"), "cufft"},
      {Pattern("^curand[A-Z]"), "curand"},
      {Pattern("^cusparse[A-Z]"), "cusparse"},
      {Pattern("^cusolver[A-Z]"), "cusolver"},
      {Pattern("^cudnn[A-Z]"), "cudnn"},
      {Pattern("^nvrtc[A-Z]"), "nvrtc"},
      {Pattern("^nvml[A-Z]"), "nvidia-ml"},
      {Pattern("^nvjpeg[A-Z]"), "nvjpeg"},
      {Pattern("^nppi(?:Malloc|Free)"), "nppisu"},
      {Pattern("^nppiFilter"), "nppif"},
      {Pattern("^npps[A-Z]"), "npps"},
      {Pattern("^npp(?:Get|Set)"), "nppc"},
      {Pattern("^cu(?:Init|Device(?:Get|Total|Primary|Compute)|DriverGet|Ctx[A-Z]|Module[A-Z]|Mem(?"
               ":Alloc|Free|cpy|set|Get|Host|Create|Map)|LaunchKernel|Stream[A-Z]|Event[A-Z]|"
               "GetError|Func[A-Z]|Link[A-Z]|TensorMap)"),
       "cuda"},
  });
  if (function.starts_with("cu") || function.starts_with('n')) {
    for (const auto& [start, library] : libraries) {
      if (start.find(function)) {
        return library;
      }
    }
  }
  return {};
}

}  // namespace cuweld
