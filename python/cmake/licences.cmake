# Puts the licences of the other projects whose code is in the wheel into `licence_folder`, with a folder for each.
# They come from the Debian packages that the code came from, or from `own_licences`, which is laid out alike.

function(fftune_debian_package file variable)
  # Where /lib is a link to /usr/lib, dpkg knows a file by only one of its paths.
  file(REAL_PATH ${file} real)
  string(REGEX REPLACE "^/usr/" / outside_usr ${real})
  execute_process(COMMAND dpkg-query --search ${real} ${outside_usr} OUTPUT_VARIABLE owners ERROR_QUIET)
  string(REGEX MATCH "(^|\n)([a-z0-9.+-]+)(:[a-z0-9]+)?: " found "${owners}")
  set(${variable} "${CMAKE_MATCH_2}" PARENT_SCOPE)
endfunction()

function(fftune_copy_debian_licence package folder)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE /usr/share/doc/${package}/copyright ${folder}/copyright)
  # That file only points to the common licences.
  file(READ ${folder}/copyright text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" common "${text}")
  foreach(licence IN LISTS common)
    cmake_path(GET licence FILENAME name)
    if(EXISTS ${licence})
      file(COPY_FILE ${licence} ${folder}/${name})
    endif()
  endforeach()
  execute_process(COMMAND dpkg-query --show "--showformat=Source package: \${source:Package} \${source:Version}\n"
                          ${package} OUTPUT_FILE ${folder}/origin COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# `file` is any file of the project `name`. Only the first call for a name counts.
function(fftune_add_licence name file)
  if(EXISTS ${licence_folder}/${name})
    return()
  endif()
  file(GLOB own ${own_licences}/${name}/*)
  fftune_debian_package(${file} package)
  if(own)
    file(COPY ${own} DESTINATION ${licence_folder}/${name})
  elseif(package AND EXISTS /usr/share/doc/${package}/copyright)
    fftune_copy_debian_licence(${package} ${licence_folder}/${name})
  else()
    message(${if_licence_is_missing} "No Debian package has the licence of ${file}. Put it into ${own_licences}/${name}/.")
  endif()
endfunction()
