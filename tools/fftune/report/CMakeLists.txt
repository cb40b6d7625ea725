fftune_library(report
  SOURCES diff.cpp explanation_json.cpp explanation_text.cpp page_data.cpp page.cpp peers.cpp table.cpp
  LINKS fftune_diff)

# The page is compiled in, with its script and Chart.js, so that a report needs no other file.
find_file(FFTUNE_CHART_JS NAMES chart.min.js Chart.min.js PATHS /usr/share/javascript/chart.js DOC "Chart.js 2 or 3, minified" REQUIRED)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.html page/page.js ${FFTUNE_CHART_JS})
file(READ ${FFTUNE_CHART_JS} CHART_LIBRARY)
file(READ page/page.js PAGE_SCRIPT)
file(READ page/page.html page)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/configured/report/page_start.inc CONTENT "R\"page(${page})page\"" @ONLY)
