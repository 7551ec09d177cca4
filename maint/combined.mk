# The build under --enable-combined-sources. A folder's sources share most of their headers and template instances, so
# compiling them as one unit does that work once. This is why file-local names are unique within a folder.

combined_targets = libcensus_a libbytecode_a libcompiler_a librts_a libmonitor_a libimport_a libreport_a libtools_a \
    libsupervisor_a unit_supervisor unit_census unit_bytecode unit_compiler unit_rts unit_import unit_report unit_tools
combined_objects = $(addsuffix combined.o,$(sort $(dir $(filter %.cpp,$1))))
$(foreach target,$(combined_targets),\
    $(eval override $(target)_OBJECTS = $$(call combined_objects,$$($(target)_SOURCES))))

include Makefile

combined_sources = $(sort $(filter %.cpp,$(foreach target,$(combined_targets),$($(target)_SOURCES))))
sources_in = $(foreach source,$(combined_sources),$(if $(filter $1/,$(dir $(source))),$(source)))
all_combined_objects = $(call combined_objects,$(combined_sources))

# A unit is rewritten only if its list of sources has changed, so a new file rebuilds its own folder and no other.
$(all_combined_objects:.o=.cpp): %/combined.cpp: Makefile
	@$(MKDIR_P) $*
	@printf '#include "%s"\n' $(addprefix $(srcdir)/,$(call sources_in,$*)) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(all_combined_objects): %/combined.o: %/combined.cpp
	$(AM_V_CXX)$(CXXCOMPILE) $(COMBINED_FLAGS) -MMD -MP -c -o $@ $<

-include $(all_combined_objects:.o=.d)

.PHONY: mostlyclean-combined
mostlyclean-am: mostlyclean-combined
mostlyclean-combined:
	rm -f $(all_combined_objects:.o=.cpp) $(all_combined_objects:.o=.d)
