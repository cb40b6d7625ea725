# What is compiled into the tool besides its sources, so that it always matches the code and needs no other file.
set(configured ${PROJECT_BINARY_DIR}/configured)

function(fftune_read file variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

file(RELATIVE_PATH checkout_from_build ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/fftune)
list(GET CUDAToolkit_INCLUDE_DIRS 0 toolkit_include_folder)
set(toolkit_nvrtc ${CUDA_nvrtc_LIBRARY})
set(toolkit_nvcc ${CUDAToolkit_NVCC_EXECUTABLE})
# pip's toolkit for building is in a temporary folder, where anyone could later put programs of their own.
if(SKBUILD)
  set(toolkit_include_folder /usr/local/cuda/include)
  set(toolkit_nvrtc /usr/local/cuda/lib64/libnvrtc.so)
  set(toolkit_nvcc /usr/local/cuda/bin/nvcc)
endif()
configure_file(system/build_settings.hpp.in ${configured}/system/build_settings.hpp @ONLY)

file(GLOB migration_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/db/migrations/*.sql)
foreach(file IN LISTS migration_files)
  fftune_read(${file} sql)
  string(APPEND migrations "R\"sql(${sql})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT ${configured}/store/migrations.inc CONTENT "@migrations@" @ONLY)

find_file(FFTUNE_CHART_JS NAMES chart.min.js Chart.min.js PATHS /usr/share/javascript/chart.js
          DOC "Chart.js 2 or 3, minified" REQUIRED)
fftune_read(${FFTUNE_CHART_JS} CHART_LIBRARY)
fftune_read(commands/report/page/page.js PAGE_SCRIPT)
fftune_read(commands/report/page/page.html page)
file(CONFIGURE OUTPUT ${configured}/commands/page_start.inc CONTENT "R\"page(${page})page\"" @ONLY)

fftune_read(cli/completion.bash script)
file(CONFIGURE OUTPUT ${configured}/cli/completion.inc CONTENT "R\"bash(@script@)bash\"" @ONLY)
