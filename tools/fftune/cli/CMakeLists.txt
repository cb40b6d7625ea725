add_executable(fftune
  bench.cpp
  completion.cpp
  diff.cpp
  doctor.cpp
  emit.cpp
  explain.cpp
  export.cpp
  flags.cpp
  main.cpp
  merge.cpp
  report.cpp
  setting_flags.cpp
  sweep.cpp
)
target_link_libraries(fftune PRIVATE
  CLI11::CLI11
  fftune_bench
  fftune_doctor
  fftune_emit
  fftune_explain
  fftune_export
)
# CLI11 takes seconds to parse in each file, so the commands compile as one.
set_target_properties(fftune PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ON
                                        UNITY_BUILD_BATCH_SIZE 0)
target_precompile_headers(fftune REUSE_FROM fftune_common)
add_dependencies(fftune fftune-worker)
add_executable(fftune::fftune ALIAS fftune)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS completion.bash)
file(READ completion.bash script)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/cli/completion.inc CONTENT "R\"bash(@script@)bash\"" @ONLY)
add_custom_command(TARGET fftune POST_BUILD COMMAND fftune completion bash > ${PROJECT_BINARY_DIR}/fftune.bash)
