// Comments, strings and keywords, well enough for one line at a time. A file of no known language stays plain.

const longestHighlighted = 1000;
const doubleQuoted = String.raw`"(?:[^"\\]|\\.)*"`;
const singleQuoted = String.raw`'(?:[^'\\]|\\.)*'`;

const languages = [
    {
        files: /\.(l?hs|hsc)$/,
        comment: String.raw`(?:^|\s)--+(?:\s.*|$)|\{-.*?-\}`,
        string: doubleQuoted,
        keywords: "case class data deriving do else if import in instance let module newtype of then type where",
    },
    {
        files: /\.([ch]|[ch]pp|[ch]xx|cc|hh|cuh?|tcc)$/i,
        comment: String.raw`//.*|/\*.*?(?:\*/|$)`,
        string: doubleQuoted,
        keywords: "break case catch class const continue delete do else enum for if namespace new return sizeof " +
            "static struct switch template throw try typedef using while",
    },
    {
        files: /\.pyx?$/,
        comment: "#.*",
        string: `${doubleQuoted}|${singleQuoted}`,
        keywords: "and as assert break class continue def del elif else except finally for from if import in is " +
            "lambda not or pass raise return try while with yield",
    },
    {
        files: /\.f(or|\d\d)?$/i,
        comment: "!.*",
        string: "\"[^\"]*\"|'[^']*'",
        keywords: "allocate call contains deallocate do else end function if module program return subroutine then use",
        flags: "i",
    },
].map(({files, comment, string, keywords, flags}) => ({
    files,
    tokens: new RegExp(`(${comment})|(${string})|\\b(${keywords.split(" ").join("|")})\\b(?!')`, flags),
}));

/** @type {(file: string, line: string) => Child[]} */
function highlighted(file, line) {
    const language = languages.find(({files}) => files.test(file));
    if (!language || line.length > longestHighlighted) return [line];
    const classes = ["", "comment", "string", "keyword"];
    return line.split(language.tokens).map((piece, index) =>
        piece && index % classes.length > 0 ? html("span", {class: classes[index % classes.length]}, piece) : piece);
}

/** @type {(place: Place | null) => Child} */
function quotedLine(place) {
    const source = place && sourceFiles.get(place.file);
    const text = place && source && (source.lines[place.line - 1] || "").trim();
    return !!place && !!text && html("pre", {},
        html("span", {class: "line-number"}, String(place.line)), html("span", {}, ...highlighted(place.file, text)));
}
