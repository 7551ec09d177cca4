## What `make install` and `make dist` need beyond the folders' own lists.

## The paths in this file are relative to it, so that an installation can be moved.
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = mpicensus-backtrace.pc
CLEANFILES += $(pkgconfig_DATA)
mpicensus-backtrace.pc: $(srcdir)/src/mpl/mpicensus-backtrace.pc.in Makefile
	$(AM_V_GEN)sed -e 's|@version[@]|$(PACKAGE_VERSION)|' -e 's|@libs[@]|$(BACKTRACE_LIBS) $(LIBS)|' \
	    -e "s|@to_includedir[@]|$$(realpath -sm --relative-to='$(pkgconfigdir)' '$(includedir)')|" $< >$@

distributed = README.md CHANGELOG.md setup.cfg .clang-format .clang-tidy .eslintrc.json .hlint.yaml bench docs examples maint src test
dist-hook:
	tar -C $(srcdir) -cf - --exclude='*.o' --exclude=.deps --exclude=.dirstamp --exclude=__pycache__ $(distributed) | \
	    tar -C $(distdir) -xf - --skip-old-files

AM_DISTCHECK_CONFIGURE_FLAGS = --enable-combined-sources

installcheck-local:
	PKG_CONFIG='$(PKG_CONFIG)' $(srcdir)/test/installed '$(DESTDIR)$(prefix)' '$(MPIEXEC)'
