libreport_a_SOURCES += src/report/html/comparison_data.cpp
libreport_a_SOURCES += src/report/html/html.cpp
libreport_a_SOURCES += src/report/html/incident_data.cpp
libreport_a_SOURCES += src/report/html/job_data.cpp
libreport_a_SOURCES += src/report/html/timeline_data.cpp
libreport_a_SOURCES += src/report/html/view_data.cpp

## A page's scripts share one scope, in this order. Both pages start with the common ones.
common_scripts = src/report/html/page/units.js
common_scripts += src/report/html/page/elements.js
comparison_script = src/report/html/page/comparison.js
page_scripts = src/report/html/page/data.js
page_scripts += src/report/html/page/address.js
page_scripts += src/report/html/page/state.js
page_scripts += src/report/html/page/shown_stacks.js
page_scripts += src/report/html/page/overview.js
page_scripts += src/report/html/page/incident.js
page_scripts += src/report/html/page/timeline.js
page_scripts += src/report/html/page/rank_rows.js
page_scripts += src/report/html/page/heat_map.js
page_scripts += src/report/html/page/time.js
page_scripts += src/report/html/page/traffic.js
page_scripts += src/report/html/page/flame_graph.js
page_scripts += src/report/html/page/table_rows.js
page_scripts += src/report/html/page/table.js
page_scripts += src/report/html/page/holders.js
page_scripts += src/report/html/page/highlighting.js
page_scripts += src/report/html/page/source.js
page_scripts += src/report/html/page/main.js
page_styles = src/report/html/page/page.css
page_styles += src/report/html/page/charts.css
page_assets = $(common_scripts) $(comparison_script) $(page_scripts) $(page_styles)
dist_noinst_DATA = $(page_assets)

noinst_LIBRARIES += libpage.a
nodist_libpage_a_SOURCES = page_assets.cpp
CLEANFILES += page_assets.cpp

## embed NAME,FILES
embed = printf 'const char* const mc::report::$1 = R"asset(' && cat $(addprefix $(srcdir)/,$2) && echo ')asset";'
page_assets.cpp: $(page_assets)
	$(AM_V_GEN){ echo '#include "report/html/assets.hpp"' && \
	    $(call embed,kPageScript,$(common_scripts) $(page_scripts)) && \
	    $(call embed,kComparisonScript,$(common_scripts) $(comparison_script)) && \
	    $(call embed,kPageStyle,$(page_styles)); } >$@
