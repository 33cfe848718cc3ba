# The emulator is laid out as a toolkit: bin/nvcc, include/ and lib/. So is its twin for --sanitize.

file(GLOB_RECURSE driver CONFIGURE_DEPENDS driver/*.cpp)
list(FILTER driver EXCLUDE REGEX "/main[.]cpp$")
add_library(cuweld_driver STATIC ${driver})
target_include_directories(cuweld_driver PUBLIC .)
target_link_libraries(cuweld_driver PUBLIC cuweld_emulate cuweld_source)
share_parsed_headers(cuweld_driver)
compile_in_batches(cuweld_driver)

add_executable(cuweld_nvcc driver/main.cpp)
set_target_properties(cuweld_nvcc PROPERTIES OUTPUT_NAME nvcc)
target_link_libraries(cuweld_nvcc PRIVATE cuweld_driver)
share_parsed_headers(cuweld_nvcc)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/toolkit-files")
include(toolkit_files.cmake)

add_executable(write_stand_ins write_stand_ins.cpp)
target_link_libraries(write_stand_ins PRIVATE cuweld_cuda)
share_parsed_headers(write_stand_ins)
add_custom_command(
  OUTPUT stand_ins.stamp
  COMMAND "${CMAKE_COMMAND}" -E rm -rf stand-ins
  COMMAND write_stand_ins stand-ins
  COMMAND "${CMAKE_COMMAND}" -E touch stand_ins.stamp
  DEPENDS write_stand_ins
  VERBATIM
)
add_custom_target(stand_ins ALL DEPENDS stand_ins.stamp)

set(toolkit_headers "${CMAKE_CURRENT_SOURCE_DIR}/include")
include(runtime.cmake)
add_runtime(emulator)
add_runtime(emulator-sanitize)

foreach(name IN ITEMS emulator emulator-sanitize)
  # An older release's stand-in, left in place, would refuse a header that this one can run.
  install(
    CODE
      "file(REMOVE_RECURSE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/cuweld/${name}/include\")"
  )
  install(TARGETS cuweld_nvcc DESTINATION lib/cuweld/${name}/bin)
  install(TARGETS ${name} ${emulated_libraries} DESTINATION lib/cuweld/${name}/lib)
  install(
    DIRECTORY include "${generated}/" "${CMAKE_CURRENT_BINARY_DIR}/stand-ins/"
    DESTINATION lib/cuweld/${name}
  )
  install(
    FILES "${CUWELD_LIBBACKTRACE}"
    DESTINATION lib/cuweld/${name}/lib
    RENAME libcuweld_backtrace.a
  )
endforeach()

install(DIRECTORY runtime checker libraries DESTINATION lib/cuweld/runtime-source)
install(
  FILES cross/CMakeLists.txt runtime.cmake write_forwarders.cmake
  DESTINATION lib/cuweld/runtime-source
)
