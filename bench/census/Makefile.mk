## The benchmarks of src/census. They are built only when asked for by name.
EXTRA_PROGRAMS = bench-deep-pass bench-large-job bench-merge
CLEANFILES += bench-deep-pass bench-large-job bench-merge

bench_deep_pass_SOURCES = bench/census/deep_pass.cpp
bench_deep_pass_LDADD = $(compiler_link) $(rts_link)

bench_merge_SOURCES = bench/census/merge.cpp bench/census/meter.cpp bench/census/synthetic_ranks.cpp
bench_merge_LDADD = $(census_link)

bench_large_job_SOURCES = bench/census/large_job.cpp
bench_large_job_LDADD = $(census_link)
