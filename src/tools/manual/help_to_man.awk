# Turns a command's help into a man page. The variables `page`, `purpose` and `version` are given by the caller.

function roff(text,    pieces, count, index_, escaped) {
    count = split(text, pieces, "\\")
    escaped = pieces[1]
    for (index_ = 2; index_ <= count; ++index_) escaped = escaped "\\e" pieces[index_]
    gsub(/-/, "\\-", escaped)
    gsub(/'/, "\\(aq", escaped)
    return "\\&" escaped
}

# The values of an option are indented below it.
function set_nested(is_nested) {
    if (is_nested != was_nested) print is_nested ? ".RS" : ".RE"
    was_nested = is_nested
}

function start_section(title) {
    set_nested(0)
    section = title
    print ".SH " title
}

BEGIN {
    print ".TH " toupper(page) " 1 \"\" \"mpicensus " version "\" \"User Commands\""
    print ".nh\n.ad l"
    start_section("NAME")
    print page " \\- " purpose
}

sub(/^Usage: /, "") {
    start_section("SYNOPSIS")
    print roff($0)
    next
}

/^$/ {
    set_nested(0)
    if (section == "SYNOPSIS") start_section("DESCRIPTION")
    next
}

/^[A-Z].*:$/ {
    start_section(toupper(substr($0, 1, length($0) - 1)))
    next
}

section ~ /^EXAMPLE/ {
    print ".EX\n" roff(substr($0, 3)) "\n.EE"
    next
}

# A term, two blanks or more, and what it means.
match($0, /^ +[^ ]+( [^ ]+)*   */) {
    term = substr($0, 1, RLENGTH)
    meaning = substr($0, RLENGTH + 1)
    set_nested($0 ~ /^   /)
    gsub(/^ +| +$/, "", term)
    print ".TP\n\\fB" roff(term) "\\fR\n" roff(meaning)
    if (section == "COMMANDS") others = others (others ? ",\n" : "") ".BR mpicensus\\-" term " (1)"
    next
}

{
    sub(/^ +/, "")
    print roff($0)
}

END {
    start_section("SEE ALSO")
    print others ? others : ".BR mpicensus (1)"
}
