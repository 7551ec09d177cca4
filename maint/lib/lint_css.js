// Checks the syntax of the style sheets that it is given, and each value against its property's grammar.
const {readFileSync} = require("fs");
const css = require("css-tree");

for (const path of process.argv.slice(2)) {
    const report = (line, message) => {
        console.error(`${path}:${line}: ${message}`);
        process.exitCode = 1;
    };
    const onParseError = error => report(error.line, error.message);
    css.walk(css.parse(readFileSync(path, "utf8"), {positions: true, onParseError}), node => {
        // A variable's value is not known until the page is shown.
        if (node.type !== "Declaration" || /^--|var\(/.test(css.generate(node))) return;
        const {error} = css.lexer.matchDeclaration(node);
        if (error) report(node.loc.start.line, error.message);
    });
}
