#include "adopt/host_libraries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/pattern.hpp"
#include "support/platform.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

using LibraryForm = HostLibrary::Form;

// A header belongs to the first row that fits it. Libraries are linked in this order.
// clang-format off
const std::vector<HostLibrary> known_host_libraries = {
    {"Threads", R"(pthread\.h|thread|future)", "pthread", "pthreadV.*",
     "Threads", {"Threads::Threads"}, "", ""},
    {"OpenMP", R"(omp\.h)", "gomp|omp|iomp5", "",
     "OpenMP", {}, "", "", "omp_get_wtime", "", LibraryForm::per_language},
    {"MPI", R"(mpi\.h)", "mpi|mpich|mpi_cxx|mpicxx|mpi_mpifh|mpifort|msmpi", "",
     "MPI", {}, "libopenmpi-dev", "mpi/mpi.h", "MPI_Init", "", LibraryForm::per_language},

    {"GLEW", R"((GL/)?gl[x]?ew\.h)", R"(GLEW\w*)", R"(glew\w*)",
     "GLEW", {"GLEW::GLEW"}, "libglew-dev", "GL/glew.h", "glewInit", "GLU"},
    {"GLUT", R"((GL/)?(free)?glut(_std|_ext)?\.h)", "glut|freeglut", R"((free)?glut\w*)",
     "GLUT", {"GLUT::GLUT"}, "freeglut3-dev", "GL/glut.h", "glutInit", "GLU"},
    {"GLFW", R"((GLFW/)?glfw3\.h)", "glfw3?", R"(glfw\w*)",
     "glfw3", {"glfw"}, "libglfw3-dev", "GLFW/glfw3.h", "glfwInit", "OpenGL"},
    {"GLU", R"(GL/glu\.h)", "GLU", "glu32",
     "OpenGL", {"OpenGL::GLU"}, "libglu1-mesa-dev", "GL/glu.h", "gluLookAt", "OpenGL"},
    {"OpenGL", R"(GL/glx?\.h|glad/gl(ad)?\.h|cuda_gl_interop\.h|cudaGL\.h|(SFML/OpenGL\.hpp)|(SDL2?/)?SDL_opengl\.h)",
     "GL|OpenGL", "opengl32",
     "OpenGL", {"OpenGL::GL"}, "libgl-dev", "GL/gl.h", "glClear"},
    {"X11", R"(X11/Xlib\.h)", "X11", "",
     "X11", {"X11::X11"}, "libx11-dev", "X11/Xlib.h", "XOpenDisplay"},
    {"Xmu", R"(X11/Xmu/.+)", "Xmu", "",
     "", {"Xmu"}, "libxmu-dev", "X11/Xmu/Xmu.h"},
    {"Xi", R"(X11/extensions/XInput2?\.h)", "Xi", "",
     "", {"Xi"}, "libxi-dev", "X11/extensions/XInput.h"},
    {"Xext", R"(X11/extensions/(Xext|XShm)\.h)", "Xext", "",
     "", {"Xext"}, "libxext-dev", "X11/extensions/Xext.h"},
    {"Xrandr", R"(X11/extensions/Xrandr\.h)", "Xrandr", "",
     "", {"Xrandr"}, "libxrandr-dev", "X11/extensions/Xrandr.h"},
    {"Xinerama", R"(X11/extensions/Xinerama\.h)", "Xinerama", "",
     "", {"Xinerama"}, "libxinerama-dev", "X11/extensions/Xinerama.h"},
    {"Xcursor", R"(X11/Xcursor/Xcursor\.h)", "Xcursor", "",
     "", {"Xcursor"}, "libxcursor-dev", "X11/Xcursor/Xcursor.h"},
    {"Xxf86vm", R"(X11/extensions/xf86vmode\.h)", "Xxf86vm", "",
     "", {"Xxf86vm"}, "libxxf86vm-dev", "X11/extensions/xf86vmode.h"},
    {"EGL", R"(EGL/egl\.h)", "EGL", "libEGL",
     "", {"EGL"}, "libegl-dev", "EGL/egl.h", "eglInitialize"},
    {"SOIL", R"((SOIL/)?SOIL\.h)", "SOIL", "SOIL",
     "", {"SOIL"}, "libsoil-dev", "SOIL/SOIL.h", "SOIL_load_image", "OpenGL"},
    {"GLM", R"(glm/.+)", "", "",
     "", {}, "libglm-dev", "glm/glm.hpp", "", "", LibraryForm::headers_only},
    {"SDL", R"(SDL/SDL\.h)", "SDL", "SDL(main)?",
     "SDL", {"SDL::SDL"}, "libsdl1.2-dev", "SDL/SDL.h", "SDL_Init"},
    {"SDL_image", R"(SDL/SDL_image\.h)", "SDL_image", "SDL_image",
     "", {"SDL_image"}, "libsdl-image1.2-dev", "SDL/SDL_image.h", "IMG_Load", "SDL"},
    {"SDL2", R"((SDL2/)?SDL\.h)", "SDL2", "SDL2(main)?",
     "SDL2", {"SDL2::SDL2"}, "libsdl2-dev", "SDL2/SDL.h", "SDL_Init", "",
     LibraryForm::compiled_with_folder},
    {"SDL2_image", R"((SDL2/)?SDL_image\.h)", "SDL2_image", "SDL2_image",
     "", {"SDL2_image"}, "libsdl2-image-dev", "SDL2/SDL_image.h", "IMG_Load", "SDL2"},
    {"SDL2_ttf", R"((SDL2/)?SDL_ttf\.h)", "SDL2_ttf", "SDL2_ttf",
     "", {"SDL2_ttf"}, "libsdl2-ttf-dev", "SDL2/SDL_ttf.h", "TTF_Init", "SDL2"},
    {"SDL2_mixer", R"((SDL2/)?SDL_mixer\.h)", "SDL2_mixer", "SDL2_mixer",
     "", {"SDL2_mixer"}, "libsdl2-mixer-dev", "SDL2/SDL_mixer.h", "Mix_OpenAudio", "SDL2"},
    {"SDL2_gfx", R"((SDL2/)?SDL2_(gfxPrimitives|framerate|rotozoom)\.h)", "SDL2_gfx", "SDL2_gfx",
     "", {"SDL2_gfx"}, "libsdl2-gfx-dev", "SDL2/SDL2_gfxPrimitives.h", "", "SDL2"},
    {"Allegro's codec addon", R"(allegro5/allegro_acodec\.h)", "allegro_acodec", "allegro_acodec.*",
     "", {"allegro_acodec"}, "liballegro-acodec5-dev", "allegro5/allegro_acodec.h", "al_init_acodec_addon",
     "Allegro's audio addon"},
    {"Allegro's audio addon", R"(allegro5/allegro_audio\.h)", "allegro_audio", "allegro_audio.*",
     "", {"allegro_audio"}, "liballegro-audio5-dev", "allegro5/allegro_audio.h", "al_install_audio",
     "Allegro"},
    {"Allegro's colour addon", R"(allegro5/allegro_color\.h)", "allegro_color", "allegro_color.*",
     "", {"allegro_color"}, "liballegro5-dev", "allegro5/allegro_color.h", "al_color_hsv",
     "Allegro"},
    {"Allegro's dialog addon", R"(allegro5/allegro_native_dialog\.h)", "allegro_dialog", "allegro_dialog.*",
     "", {"allegro_dialog"}, "liballegro-dialog5-dev", "allegro5/allegro_native_dialog.h", "al_show_native_message_box",
     "Allegro"},
    {"Allegro's font addon", R"(allegro5/allegro_font\.h)", "allegro_font", "allegro_font.*",
     "", {"allegro_font"}, "liballegro5-dev", "allegro5/allegro_font.h", "al_init_font_addon",
     "Allegro"},
    {"Allegro's image addon", R"(allegro5/allegro_image\.h)", "allegro_image", "allegro_image.*",
     "", {"allegro_image"}, "liballegro-image5-dev", "allegro5/allegro_image.h", "al_init_image_addon",
     "Allegro"},
    {"Allegro's primitives addon", R"(allegro5/allegro_primitives\.h)", "allegro_primitives", "allegro_primitives.*",
     "", {"allegro_primitives"}, "liballegro5-dev", "allegro5/allegro_primitives.h", "al_init_primitives_addon",
     "Allegro"},
    {"Allegro's TrueType addon", R"(allegro5/allegro_ttf\.h)", "allegro_ttf", "allegro_ttf.*",
     "", {"allegro_ttf"}, "liballegro-ttf5-dev", "allegro5/allegro_ttf.h", "al_init_ttf_addon",
     "Allegro's font addon"},
    {"Allegro", R"(allegro5/allegro5?\.h)", "allegro", "allegro(-5.*|_monolith.*)?",
     "", {"allegro"}, "liballegro5-dev", "allegro5/allegro.h", "al_install_system"},
    {"SFML's audio", R"(SFML/Audio.*)", "sfml-audio", "sfml-audio.*",
     "", {"sfml-audio"}, "libsfml-dev", "SFML/Audio.hpp", "", "SFML"},
    {"SFML", R"(SFML/.+)", "sfml-(graphics|window|system)", "sfml-.*",
     "", {"sfml-graphics", "sfml-window", "sfml-system"}, "libsfml-dev", "SFML/Graphics.hpp"},
    {"FLTK", R"(FL/.+)", "fltk", "fltk.*",
     "", {"fltk"}, "libfltk1.3-dev", "FL/Fl.H"},
    {"Assimp", R"(assimp/.+)", "assimp", "assimp.*",
     "", {"assimp"}, "libassimp-dev", "assimp/scene.h"},
    {"OpenAL", R"(AL/alc?\.h)", "openal", "OpenAL32",
     "", {"openal"}, "libopenal-dev", "AL/al.h", "alGenSources"},
    {"ALUT", R"(AL/alut\.h)", "alut", "alut",
     "", {"alut"}, "libalut-dev", "AL/alut.h", "alutInit", "OpenAL"},
    {"PortAudio", R"(portaudio\.h)", "portaudio", R"(portaudio\w*)",
     "", {"portaudio"}, "portaudio19-dev", "portaudio.h", "Pa_Initialize"},
    {"FreeType", R"(ft2build\.h)", "freetype", R"(freetype\w*)",
     "Freetype", {"Freetype::Freetype"}, "libfreetype-dev", "freetype2/ft2build.h",
     "FT_Init_FreeType", "", LibraryForm::compiled_with_folder},
    {"GTK", R"(gtk/gtk\.h)", "gtk-3|gtk-x11-2.0", "",
     "pkg-config GTK3 gtk+-3.0", {"PkgConfig::GTK3"}, "libgtk-3-dev", "gtk-*/gtk/gtk.h", "gtk_init"},
    {"cairo", R"((cairo/)?cairo\.h)", "cairo", "cairo",
     "", {"cairo"}, "libcairo2-dev", "cairo/cairo.h", "cairo_create"},
    {"Dear ImGui", R"((imgui/)?imgui\.h)", "imgui", "imgui",
     "", {"imgui", "stb"}, "libimgui-dev", "imgui/imgui.h", "NewFrame"},
    {"Qt", R"((QtWidgets/)?Q(Application|MainWindow|Widget))", R"(Qt5Widgets|Qt\d?(Gui|Widgets))", "",
     "Qt5 COMPONENTS Widgets", {"Qt5::Widgets"}, "qtbase5-dev", "qt*/QtWidgets/QWidget"},
    {"VTK", R"(vtk(SmartPointer|Version|PolyData|ImageData)\.h)", R"(vtk[\w.-]+)", "",
     "VTK", {"${VTK_LIBRARIES}"}, "libvtk9-dev", "vtk-*/vtkVersion.h", "", "",
     LibraryForm::compiled_with_folder},
    {"PCL", R"(pcl/.+)", R"(pcl_\w+)", "",
     "PCL", {"${PCL_LIBRARIES}"}, "libpcl-dev", "pcl-*/pcl/point_types.h", "", "",
     LibraryForm::compiled_with_folder},

    {"OpenCV", R"(opencv2?/.+|cv\.h|highgui\.h|cxcore\.h)", R"(opencv_\w+|cv|cvaux|cxcore|highgui)",
     R"(opencv_\w+)",
     "OpenCV", {"${OpenCV_LIBS}"}, "libopencv-dev", "opencv4/opencv2/core.hpp", "", "",
     LibraryForm::compiled_with_folder},
    {"libpng", R"((libpng\d*/)?png\.h)", R"(png\d*)", R"(libpng\w*)",
     "PNG", {"PNG::PNG"}, "libpng-dev", "png.h", "png_create_read_struct"},
    {"libjpeg", R"(jpeglib\.h)", "jpeg", "(lib)?jpeg.*",
     "JPEG", {"JPEG::JPEG"}, "libjpeg-dev", "jpeglib.h", "jpeg_start_compress"},
    {"libtiff", R"(tiffio\.h)", "tiff", "(lib)?tiff.*",
     "TIFF", {"TIFF::TIFF"}, "libtiff-dev", "tiffio.h", "TIFFOpen"},
    {"LodePNG", R"(lodepng\.h)", "lodepng", "lodepng",
     "", {"lodepng"}, "liblodepng-dev", "lodepng.h", "lodepng_encode"},
    {"FreeImagePlus", R"(FreeImagePlus\.h)", "freeimageplus", "FreeImagePlus",
     "", {"freeimageplus"}, "libfreeimageplus-dev", "FreeImagePlus.h", "", "FreeImage"},
    {"FreeImage", R"(FreeImage\.h)", "freeimage", "FreeImage",
     "", {"freeimage"}, "libfreeimage-dev", "FreeImage.h", "FreeImage_Load"},
    {"OpenEXR", R"((OpenEXR/)?Imf[A-Z]\w+\.h)", "OpenEXR|IlmImf|IlmThread|Imath|Iex|Half", "IlmImf.*",
     "OpenEXR", {"OpenEXR::OpenEXR"}, "libopenexr-dev", "OpenEXR/ImfHeader.h", "", "",
     LibraryForm::compiled_with_folder},
    {"DevIL", R"(IL/il\.h)", "IL", "DevIL",
     "", {"IL"}, "libdevil-dev", "IL/il.h", "ilInit"},
    {"DevIL's ILU", R"(IL/ilu\.h)", "ILU", "ILU",
     "", {"ILU"}, "libdevil-dev", "IL/ilu.h", "iluInit", "DevIL"},
    {"DevIL's ILUT", R"(IL/ilut\.h)", "ILUT", "ILUT",
     "", {"ILUT"}, "libdevil-dev", "IL/ilut.h", "ilutRenderer", "DevIL's ILU"},
    {"Teem", R"(teem/\w+\.h)", "teem", "teem",
     "", {"teem"}, "libteem-dev", "teem/nrrd.h"},
    {"png++", R"(png\+\+/png\.hpp)", "", "",
     "", {}, "libpng++-dev", "png++/png.hpp", "", "libpng", LibraryForm::headers_only},
    {"CImg", R"(CImg\.h)", "", "",
     "", {}, "cimg-dev", "CImg.h", "", "", LibraryForm::headers_only},
    {"stb", R"((stb/)?stb_\w+\.h)", "", "",
     "", {}, "libstb-dev", "stb/stb_image.h", "", "", LibraryForm::headers_only},
    {"Magick++", R"(Magick\+\+\.h)", R"(Magick\+\+.*)", "",
     "ImageMagick COMPONENTS Magick++", {"ImageMagick::Magick++"}, "libmagick++-dev",
     "ImageMagick-*/Magick++.h"},
    {"GD", R"(gd\.h)", "gd", "libgd",
     "", {"gd"}, "libgd-dev", "gd.h", "gdImageCreate"},
    {"FFmpeg", R"(lib(avcodec|avformat|avutil)/.+)", "avcodec|avformat|avutil", "av(codec|format|util)",
     "", {"avformat", "avcodec", "avutil"}, "libavformat-dev", "libavformat/avformat.h"},
    {"libswscale", R"(libswscale/.+)", "swscale", "swscale",
     "", {"swscale"}, "libswscale-dev", "libswscale/swscale.h", "sws_scale"},
    {"OpenNI2", R"((openni2/)?OpenNI\.h)", "OpenNI2", "OpenNI2",
     "", {"OpenNI2"}, "libopenni2-dev", "openni2/OpenNI.h", "oniInitialize"},
    {"libsndfile", R"(sndfile\.hh?)", "sndfile", "(lib)?sndfile.*",
     "", {"sndfile"}, "libsndfile1-dev", "sndfile.h", "sf_open"},
    {"liquid-dsp", R"(liquid/liquid\.h)", "liquid", "libliquid",
     "", {"liquid"}, "libliquid-dev", "liquid/liquid.h"},

    {"OpenCL", R"(CL/(cl|opencl|cl2)\.h(pp)?)", "OpenCL", "",
     "", {"OpenCL"}, "ocl-icd-opencl-dev", "CL/cl.h", "clGetPlatformIDs"},
    {"Eigen", R"((unsupported/)?Eigen/.+)", "", "",
     "Eigen3", {"Eigen3::Eigen"}, "libeigen3-dev", "eigen3/Eigen/Core", "", "",
     LibraryForm::headers_only},
    {"FFTW", R"(fftw3\.h)", "fftw3f?", "(lib)?fftw3.*",
     "", {"fftw3", "fftw3f"}, "libfftw3-dev", "fftw3.h", "fftw_plan"},
    {"GMP", R"(gmp\.h)", "gmp", "(lib)?gmp(?!xx).*|mpir",
     "", {"gmp"}, "libgmp-dev", "gmp.h", "mpz_init"},
    {"GMP's C++ classes", R"(gmpxx\.h)", "gmpxx", "(lib)?gmpxx.*|mpirxx",
     "", {"gmpxx"}, "libgmp-dev", "gmpxx.h", "", "GMP"},
    {"GSL", R"(gsl/gsl_\w+\.h)", "gsl", "gsl.*",
     "GSL", {"GSL::gsl"}, "libgsl-dev", "gsl/gsl_math.h"},
    {"BLAS", R"(cblas\.h)", R"(openblas|\w*blas|mkl\w*|s?atlas)", "(lib)?openblas",
     "BLAS", {"BLAS::BLAS"}, "libopenblas-dev", "cblas.h", "cblas_dgemm"},
    {"LAPACKE", R"(lapacke\.h)", R"(lapacke|mkl\w*)", "(lib)?lapacke",
     "", {"lapacke"}, "liblapacke-dev", "lapacke.h", "LAPACKE_dgesv"},
    {"LAPACK", R"(lapack\.h)", R"(lapack|openblas|mkl\w*)", "(lib)?lapack",
     "", {"lapack"}, "liblapacke-dev", "lapack.h", "LAPACK_dgesv"},
    {"Armadillo", "armadillo", "armadillo", "",
     "", {"armadillo"}, "libarmadillo-dev", "armadillo"},
    {"MPFR", R"(mpfr\.h)", "mpfr", "(lib)?mpfr.*",
     "", {"mpfr"}, "libmpfr-dev", "mpfr.h", "mpfr_init", "GMP"},
    {"METIS", R"(metis\.h)", "metis", "metis",
     "", {"metis"}, "libmetis-dev", "metis.h", "METIS_PartGraphKway"},
    {"Scotch", R"((scotch/)?scotch\.h)", "scotch", "(lib)?scotch",
     "", {"scotch", "scotcherr"}, "libscotch-dev", "scotch/scotch.h", "SCOTCH_graphInit"},
    {"TBB", R"((oneapi/)?tbb/.+)", "tbb", R"(tbb\w*)",
     "", {"tbb"}, "libtbb-dev", "tbb/tbb.h"},
    {"PAPI", R"(papi\.h)", "papi", "",
     "", {"papi"}, "libpapi-dev", "papi.h", "PAPI_library_init"},
    {"libnuma", R"(numa\.h)", "numa", "",
     "", {"numa"}, "libnuma-dev", "numa.h", "numa_available"},

    {"HDF5", R"(hdf5(_hl)?\.h|H5Cpp\.h)", R"(hdf5_serial|hdf5(?!_openmpi|_mpich)\w*)", R"((lib)?hdf5\w*)",
     "HDF5 COMPONENTS C CXX HL", {"HDF5::HDF5", "${HDF5_HL_LIBRARIES}"}, "libhdf5-dev",
     "hdf5/serial/hdf5.h", "H5Fopen", "", LibraryForm::compiled_with_folder},
    {"parallel HDF5", "", "hdf5(_openmpi|_mpich)?", "",
     "pkg-config ParallelHDF5 hdf5-openmpi", {"PkgConfig::ParallelHDF5"}, "libhdf5-openmpi-dev",
     "hdf5/openmpi/hdf5.h", "H5Pset_fapl_mpio", "MPI", LibraryForm::compiled_with_folder},
    {"netCDF", R"(netcdf\.h)", "netcdf", "netcdf",
     "", {"netcdf"}, "libnetcdf-dev", "netcdf.h", "nc_open"},
    {"matio", R"(matio\.h)", "matio", "(lib)?matio",
     "", {"matio"}, "libmatio-dev", "matio.h", "Mat_Open"},
    {"CFITSIO", R"(fitsio\.h)", "cfitsio", "cfitsio",
     "", {"cfitsio"}, "libcfitsio-dev", "fitsio.h", "fits_open_file"},
    {"GDAL", R"((gdal/)?gdal(_priv)?\.h)", "gdal", "gdal_i",
     "GDAL", {"GDAL::GDAL"}, "libgdal-dev", "gdal/gdal.h", "GDALOpen", "",
     LibraryForm::compiled_with_folder},
    {"libxml2", R"(libxml/.+)", "xml2", "libxml2.*",
     "LibXml2", {"LibXml2::LibXml2"}, "libxml2-dev", "libxml2/libxml/parser.h", "xmlReadFile", "",
     LibraryForm::compiled_with_folder},
    {"TinyXML", R"(tinyxml\.h)", "tinyxml", "tinyxml",
     "", {"tinyxml"}, "libtinyxml-dev", "tinyxml.h"},
    {"TinyXML-2", R"(tinyxml2\.h)", "tinyxml2", "tinyxml2",
     "", {"tinyxml2"}, "libtinyxml2-dev", "tinyxml2.h"},
    {"pugixml", R"(pugixml\.hpp)", "pugixml", "pugixml",
     "", {"pugixml"}, "libpugixml-dev", "pugixml.hpp", "set_memory_management_functions"},
    {"RapidXml", R"((rapidxml/)?rapidxml\w*\.hpp)", "", "",
     "", {}, "librapidxml-dev", "rapidxml/rapidxml.hpp", "", "", LibraryForm::headers_only},
    {"RapidJSON", R"(rapidjson/.+)", "", "",
     "", {}, "rapidjson-dev", "rapidjson/document.h", "", "", LibraryForm::headers_only},
    {"JsonCpp", R"((jsoncpp/)?json/json\.h)", "jsoncpp", "jsoncpp.*",
     "", {"jsoncpp"}, "libjsoncpp-dev", "jsoncpp/json/json.h", "valueToQuotedString"},
    {"yaml-cpp", R"(yaml-cpp/yaml\.h)", "yaml-cpp", "(lib)?yaml-cpp.*",
     "", {"yaml-cpp"}, "libyaml-cpp-dev", "yaml-cpp/yaml.h", "LoadFile"},
    {"nlohmann's JSON", R"(nlohmann/json\.hpp)", "", "",
     "", {}, "nlohmann-json3-dev", "nlohmann/json.hpp", "", "", LibraryForm::headers_only},
    {"TCLAP", R"(tclap/.+)", "", "",
     "", {}, "libtclap-dev", "tclap/CmdLine.h", "", "", LibraryForm::headers_only},
    {"gflags", R"(gflags/gflags\.h)", "gflags", "gflags.*",
     "", {"gflags"}, "libgflags-dev", "gflags/gflags.h", "ParseCommandLineFlags"},
    {"glog", R"(glog/logging\.h)", "glog", "(lib)?glog.*",
     "", {"glog"}, "libgoogle-glog-dev", "glog/logging.h", "InitGoogleLogging"},
    {"gtest", R"(gtest/gtest\.h)", R"(gtest\w*)", R"(gtest\w*)",
     "", {"gtest_main", "gtest"}, "libgtest-dev", "gtest/gtest.h", "InitGoogleTest"},
    {"Google Benchmark", R"(benchmark/benchmark\.h)", "benchmark", "benchmark",
     "", {"benchmark"}, "libbenchmark-dev", "benchmark/benchmark.h", "RunSpecifiedBenchmarks"},
    {"libpcap", R"((pcap/)?pcap\.h)", "pcap", "wpcap",
     "", {"pcap"}, "libpcap-dev", "pcap.h", "pcap_open_offline"},

    {"Boost.Filesystem", R"(boost/filesystem(\.hpp|/.+))", "boost_filesystem.*", "",
     "Boost COMPONENTS filesystem", {"Boost::filesystem"}, "libboost-filesystem-dev",
     "boost/filesystem.hpp"},
    {"Boost.Program_options", R"(boost/program_options(\.hpp|/.+))", "boost_program_options.*", "",
     "Boost COMPONENTS program_options", {"Boost::program_options"},
     "libboost-program-options-dev", "boost/program_options.hpp"},
    {"Boost.Thread", R"(boost/thread(\.hpp|/.+))", "boost_thread.*", "",
     "Boost COMPONENTS thread", {"Boost::thread"}, "libboost-thread-dev", "boost/thread.hpp"},
    {"Boost.Timer", R"(boost/timer/timer\.hpp)", "boost_timer.*", "",
     "Boost COMPONENTS timer", {"Boost::timer"}, "libboost-timer-dev", "boost/timer/timer.hpp"},
    {"Boost.Serialization", R"(boost/archive/\w+archive\.hpp)", "boost_serialization.*", "",
     "Boost COMPONENTS serialization", {"Boost::serialization"}, "libboost-serialization-dev",
     "boost/archive/text_oarchive.hpp"},
    {"Boost.Chrono", R"(boost/chrono(\.hpp|/.+))", "boost_chrono.*", "",
     "Boost COMPONENTS chrono", {"Boost::chrono"}, "libboost-chrono-dev", "boost/chrono.hpp"},
    {"Boost.Iostreams", R"(boost/iostreams/(filter/(gzip|zlib|bzip2)|device/mapped_file)\.hpp)", "boost_iostreams.*", "",
     "Boost COMPONENTS iostreams", {"Boost::iostreams"}, "libboost-iostreams-dev", "boost/iostreams/stream.hpp"},
    {"Boost.Regex", R"(boost/regex\.hpp)", "boost_regex.*", "",
     "Boost COMPONENTS regex", {"Boost::regex"}, "libboost-regex-dev", "boost/regex.hpp"},
    {"Boost", R"(boost/.+)", "", "",
     "", {}, "libboost-dev", "boost/config.hpp", "", "", LibraryForm::headers_only},
    {"zlib", R"(zlib\.h)", "z", "zlib.*",
     "ZLIB", {"ZLIB::ZLIB"}, "zlib1g-dev", "zlib.h", "deflate"},
    {"bzip2", R"(bzlib\.h)", "bz2", "(lib)?bz2",
     "", {"bz2"}, "libbz2-dev", "bzlib.h", "BZ2_bzCompress"},
    {"libzip", R"(zip\.h)", "zip", "(lib)?zip",
     "", {"zip"}, "libzip-dev", "zip.h", "zip_source_buffer"},
    {"OpenSSL", R"(openssl/.+)", "crypto|ssl", "lib(crypto|ssl|eay32).*",
     "OpenSSL", {"OpenSSL::SSL"}, "libssl-dev", "openssl/ssl.h"},
    {"curl", R"(curl/curl\.h)", "curl", "libcurl.*",
     "CURL", {"CURL::libcurl"}, "libcurl4-openssl-dev", "curl/curl.h", "curl_easy_init"},
    // Lua's versions do not mix, so its known function is one that only 5.4 has.
    {"Lua", R"((lua5\.4/)?(lua\.h(pp)?|lauxlib\.h|lualib\.h))", R"(lua(jit)?[-\d.]*)", R"((lib)?lua(5\.?4)?)",
     "", {"lua5.4"}, "liblua5.4-dev", "lua5.4/lua.h", "lua_newuserdatauv"},
    {"SQLite", R"(sqlite3\.h)", "sqlite3", "sqlite3",
     "", {"sqlite3"}, "libsqlite3-dev", "sqlite3.h", "sqlite3_open"},
    {"ncurses", R"(n?curses\.h)", "n?cursesw?", "pdcurses",
     "", {"ncurses"}, "libncurses-dev", "ncurses.h", "initscr"},
};
// clang-format on

bool fits_whole(std::string_view text, std::string_view expression) {
  return !expression.empty() && matches(text, fmt::format("(?i)^(?:{})$", expression));
}

std::vector<fs::path> installed_include_folders() {
  std::vector<std::string> prefixes =
      split(environment_variable("CMAKE_PREFIX_PATH"), on_windows ? ';' : ':');
  prefixes.insert(prefixes.end(), {environment_variable("CONDA_PREFIX"), "/usr/local", "/usr"});
  std::erase(prefixes, "");
  std::vector<fs::path> folders = {"/usr/include/x86_64-linux-gnu",
                                   "/usr/include/aarch64-linux-gnu"};
  for (const std::string& prefix : prefixes) {
    folders.push_back(fs::path(prefix) / "include");
  }
  return folders;
}

bool folder_has_header(const fs::path& folder, std::string_view header) {
  std::error_code unreadable;
  const std::size_t star = header.find("*/");
  if (star == std::string_view::npos) {
    return fs::is_regular_file(folder / header, unreadable);
  }
  return std::ranges::any_of(
      fs::directory_iterator(folder, unreadable), [&](const fs::directory_entry& entry) {
        return entry.path().filename().string().starts_with(header.substr(0, star)) &&
               fs::is_regular_file(entry.path() / header.substr(star + 2), unreadable);
      });
}

}  // namespace

std::span<const HostLibrary> host_libraries() { return known_host_libraries; }

const HostLibrary& host_library(std::string_view title) {
  return *std::ranges::find(known_host_libraries, title, &HostLibrary::title);
}

const HostLibrary* host_library_with_header(std::string_view include) {
  const std::string header = pattern(R"([\\/]+)").replace(include, "/");
  const auto found = std::ranges::find_if(known_host_libraries, [&](const HostLibrary& library) {
    return fits_whole(header, library.headers);
  });
  return found != known_host_libraries.end() ? &*found : nullptr;
}

const HostLibrary* library_without_module(std::string_view name) {
  if (fits_whole(name, "Armadillo|DevIL|FLTK|GTest|LAPACK|Lua.*|OpenAL|OpenCL|SDL_image")) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(known_host_libraries, [&](const HostLibrary& library) {
    return library.package.empty() && !library.link_items.empty() &&
           (to_lower(library.title) == to_lower(name) || is_link_name_of(library, name));
  });
  return found != known_host_libraries.end() ? &*found : nullptr;
}

std::vector<std::string> lines_that_find(std::string_view package) {
  if (const Match module = search(package, R"(^pkg-config (\S+) (\S+))")) {
    return {"find_package(PkgConfig REQUIRED)",
            fmt::format("pkg_check_modules({} REQUIRED IMPORTED_TARGET {})", module[1], module[2])};
  }
  const Match parts = search(package, R"(^(\S+)(.*))");
  const std::string line = fmt::format("find_package({} REQUIRED{})", parts[1], parts[2]);
  // These packages compile trial programs in C.
  if (is_any_of(parts.view(1), {"HDF5", "PCL", "VTK"})) {
    return {"enable_language(C)", line};
  }
  return {line};
}

std::string folder_to_add(const HostLibrary& library, std::string_view include) {
  const std::string folder = search(library.installed_header, "^([^/]+)/")[1];
  const bool is_named = to_lower(include).starts_with(to_lower(folder));
  if (!library.package.empty() || folder.empty() || (is_named && matches(include, R"([/\\])"))) {
    return {};
  }
  return "/usr/include/" + folder;
}

std::string pattern_for_calls(const HostLibrary& library) {
  const Match start = search(library.function, "^(?:([A-Za-z0-9]+_)|([a-z]+|X|TIFF)[A-Z])");
  if (!start) {
    return fmt::format("^{}", library.function);
  }
  return start[1].empty() ? fmt::format("^{}[A-Z]", start[2]) : "^" + start[1];
}

bool is_link_name_of(const HostLibrary& library, std::string_view name) {
  return fits_whole(name, library.link_names);
}

bool is_windows_name_of(const HostLibrary& library, std::string_view name) {
  return fits_whole(name, library.windows_names);
}

std::vector<std::string> names_to_link(const HostLibrary& library) {
  const auto is_name = [](std::string_view item) { return !matches(item, R"(::|\$)"); };
  if (!library.link_items.empty() && std::ranges::all_of(library.link_items, is_name)) {
    return {library.link_items.begin(), library.link_items.end()};
  }
  if (const Match first = search(library.link_names, R"(^[\w-]+)")) {
    return {first[0]};
  }
  return {};
}

std::string packaged_link_name(const std::string& name) {
  for (const HostLibrary& library : known_host_libraries) {
    for (const std::string& known : names_to_link(library)) {
      // GLFW's own build puts its version in the name, and the packages do not.
      if (to_lower(name) == to_lower(known) || (known == "glfw" && to_lower(name) == "glfw3")) {
        return known;
      }
    }
  }
  return name;
}

bool is_library_of_old_sdk(std::string_view name) {
  return matches(name, R"((?ix) ^ (cutil|shrutil|paramgl|rendercheckgl)
                          (\d\d | _x86_64 | _i[36]86 | _?\$\{\w+\})? D? $)");
}

bool is_header_installed(std::string_view header) {
  static const std::vector<fs::path> folders = installed_include_folders();
  return std::ranges::any_of(
      folders, [&](const fs::path& folder) { return folder_has_header(folder, header); });
}

std::string how_to_install(const std::vector<const HostLibrary*>& libraries) {
  std::vector<std::string_view> names;
  for (const HostLibrary* const library : libraries) {
    add_once(names, on_windows ? library->title : library->debian_package);
  }
  if (on_windows) {
    return fmt::format("install {}, and put it on CMAKE_PREFIX_PATH", fmt::join(names, " and "));
  }
  return fmt::format("sudo apt install {}", fmt::join(names, " "));
}

std::string note_on_missing(const HostLibrary& library, const std::string& reason) {
  return fmt::format("{}, and {} was not found; fix: {}", reason, library.title,
                     how_to_install({&library}));
}

}  // namespace cuweld
