fftune_library(store
  SOURCES catalog.cpp dump_folder.cpp dump_line.cpp dump.cpp fingerprint.cpp merge.cpp schema.cpp sqlite.cpp store.cpp
  LINKS fftune_system)
target_link_libraries(fftune_store PRIVATE SQLite::SQLite3)

# The migrations are compiled in, so that they always match the code that uses the tables.
file(GLOB migration_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/db/migrations/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migration_files})
foreach(file IN LISTS migration_files)
  file(READ ${file} sql)
  string(APPEND migrations "R\"sql(${sql})sql\",\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/store/migrations.inc CONTENT "@migrations@" @ONLY)
