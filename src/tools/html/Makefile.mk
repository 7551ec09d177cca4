libtools_a_SOURCES += src/tools/html/html.cpp
libtools_a_SOURCES += src/tools/html/job_data.cpp
libtools_a_SOURCES += src/tools/html/view_data.cpp

## The page's scripts share one scope, in this order.
page_scripts = src/tools/html/page/data.js
page_scripts += src/tools/html/page/units.js
page_scripts += src/tools/html/page/elements.js
page_scripts += src/tools/html/page/state.js
page_scripts += src/tools/html/page/overview.js
page_scripts += src/tools/html/page/timeline.js
page_scripts += src/tools/html/page/heat_map.js
page_scripts += src/tools/html/page/flame_graph.js
page_scripts += src/tools/html/page/table.js
page_scripts += src/tools/html/page/holders.js
page_scripts += src/tools/html/page/source.js
page_scripts += src/tools/html/page/main.js
page_styles = src/tools/html/page/page.css
page_styles += src/tools/html/page/charts.css
dist_noinst_DATA = $(page_scripts) $(page_styles)

noinst_LIBRARIES += libpage.a
nodist_libpage_a_SOURCES = page_assets.cpp
CLEANFILES += page_assets.cpp

## embed NAME,FILES
embed = printf 'const char* const mc::tools::$1 = R"asset(' && cat $(addprefix $(srcdir)/,$2) && echo ')asset";'
page_assets.cpp: $(page_scripts) $(page_styles)
	$(AM_V_GEN){ echo '#include "tools/html/assets.hpp"' && $(call embed,kPageScript,$(page_scripts)) && \
	    $(call embed,kPageStyle,$(page_styles)); } >$@
