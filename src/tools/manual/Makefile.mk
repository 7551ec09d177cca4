## One page for the command, and one for each row of its list of commands.
help_to_man = $(AWK) -f $(srcdir)/src/tools/manual/help_to_man.awk -v version=$(PACKAGE_VERSION)
man/mpicensus.1: mpicensus$(EXEEXT) src/tools/manual/help_to_man.awk
	$(AM_V_GEN)$(MKDIR_P) man && $(EMULATOR) ./mpicensus --help | sed '1,/^Commands:/d; /^$$/,$$d' | \
	    while read -r name purpose; do \
	    $(EMULATOR) ./mpicensus $$name --help | $(help_to_man) -v page=mpicensus-$$name -v purpose="$$purpose" \
	        >man/mpicensus-$$name.1 || exit; done
	$(AM_V_at)$(EMULATOR) ./mpicensus --help | \
	    $(help_to_man) -v page=mpicensus -v purpose='heap census and backtraces of MPI jobs' >$@

all-local: man/mpicensus.1

install-data-local: man/mpicensus.1
	$(MKDIR_P) "$(DESTDIR)$(mandir)/man1" "$(DESTDIR)$(completion_folder)"
	$(INSTALL_DATA) man/*.1 "$(DESTDIR)$(mandir)/man1"
	$(INSTALL_DATA) $(srcdir)/src/tools/manual/completion.bash "$(DESTDIR)$(completion_folder)/mpicensus"

uninstall-local:
	rm -f "$(DESTDIR)$(mandir)"/man1/mpicensus*.1 "$(DESTDIR)$(completion_folder)/mpicensus"

completion_folder = $(datadir)/bash-completion/completions
CLEANFILES += man/*.1
