fftune_library(sweep
  SOURCES
    ledger.cpp
    machine.cpp
    problem_sweep.cpp
    progress.cpp
    schedule.cpp
    scopes.cpp
    search.cpp
    settings.cpp
    summary.cpp
    sweep.cpp
    user_reference.cpp
    worker_process.cpp
    workers.cpp
  LINKS fftune_backend fftune_rank fftune_report fftune_store)
