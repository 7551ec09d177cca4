#include "compiler/parse/parse.hpp"
#include "compiler/driver/big_stack.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>

#include <fstream>

#include "compiler/syntax/dump.hpp"

namespace mc::compiler {
namespace {

// The declarations as a dump, or the rendered error.
std::string parsed(const std::string& text, const std::string& path = "M.hs") {
    Arena arena;
    Sources sources;
    Diagnostics diagnostics;
    ParseOptions options;
    options.extensions.set(Extension::ImplicitPrelude, false);
    const ast::Module* module = parse(path, text, options, sources, arena, diagnostics);
    if (module == nullptr) return render(diagnostics, sources);
    const std::string dump = ast::dump(*module);
    const std::size_t start = dump.find('\n') + 1;
    return dump.substr(start, dump.size() - start - 1);
}

struct ParseCase {
    std::string source;
    std::string expected;
};

void expect_trees(std::initializer_list<ParseCase> cases, const std::string& extensions = "") {
    const std::string header = extensions.empty() ? "" : "{-# LANGUAGE " + extensions + " #-}\n";
    for (const ParseCase& each : cases) EXPECT_EQ(parsed(header + each.source), each.expected) << each.source;
}

// `expected` is the start of the message, after the file's name.
void expect_syntax_errors(std::initializer_list<ParseCase> cases, const std::string& path = "M.hs") {
    for (const ParseCase& each : cases) {
        const std::string wanted = path + ":" + each.expected;
        EXPECT_EQ(parsed(each.source, path).substr(0, wanted.size()), wanted) << each.source.substr(0, 200);
    }
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    for (std::size_t index = 0; index < count; ++index) result += text;
    return result;
}

TEST(Lexer, ReadsEveryFormOfLiteral) {
    expect_trees({
        {"x = [007, 0xFf, 0o17, 0b101, 1_000, 0x1_0000_0000_0000_0000]",
         "x = [7, 255, 15, 5, 1000, 18446744073709551616]"},
        {"x = [1.50, 1e3, 2.5E-2, 0x1.8p1, 0x1p-2]", "x = [150e-2, 1e3, 25e-3, 3000e-3, 25e-2]"},
        {"x = [1..2]", "x = [1 .. 2]"},
        {"x = f 1e 0xg", "x = ((((f 1) e) 0) xg)"},
        {R"(x = ['a', '\'', '\n', '\^A', '\SOH', '\SO', '\DEL', '\x41', '\o101', 'λ'])",
         R"(x = ['\97', '\39', '\10', '\1', '\1', '\14', '\127', '\65', '\65', '\955'])"},
        {"x = \"a\\SO\\&H\\0\\55296\\  \n  \\é\"", R"(x = "a\14;H\192;\128;\237;\160;\128;\195;\169;")"},
    });
    expect_trees({{R"(x# = (# 1#, -2#, 3##, 1.5#, 1.5##, 'a'#, "\255"#, y-1#, (+#) #))",
                   R"(x# = (# 1#, -2#, 3##, 15e-1#, 15e-1##, '\97'#, "\255;"#, <y - 1#>, +# #))"}},
                 "MagicHash, UnboxedTuples");
}

TEST(Lexer, TellsNamesOperatorsAndCommentsApart) {
    expect_trees({
        {"x = A.B.c A.B . d A.. e A.:+ f.g", "x = <(A.B.c A.B) . d A.. e A.:+ f . g>"},
        {"x = a --> b --- comment\n  {- one {- two -} -} |-- c", "x = <a --> b |-- c>"},
        {"größe x' = x' ∘ Ω₁", "größe x' = <x' ∘ Ω₁>"},
        {"{-# OPTIONS_GHC -Wall #-}\n{-# RULES \"a\" forall x. f x = x #-}\nx = 1 -- \xE9", "x = 1"},
    });
    expect_trees({{"x = (\\a → a) ∷ ∀ a. C a ⇒ a", "x = ((\\a -> a) :: (forall a. (C a) => a))"}}, "UnicodeSyntax");
}

TEST(Source, IsTheSameHoweverItWasSaved) {
    const std::string expected = "f = do {a; b}";
    EXPECT_EQ(parsed("\xEF\xBB\xBF#!/usr/bin/env runghc\r\nf = do\r\n\ta\r\n        b"), expected);
    EXPECT_EQ(parsed("# Title\r\nProse.\r\n\r\n> f = do\r\n>\ta\r\n\r\nMore.\r\n\r\n>       b", "M.lhs"), expected);
    EXPECT_EQ(parsed("Prose.\n\\begin{code}\nf = do\n  a\n\\end{code}\nx\n\\begin{code}\n  b\n\\end{code}", "M.lhs"),
              expected);
    expect_syntax_errors({{"Prose.\n> x = 1", "2:1: error: a program line is next to a comment"},
                          {"\n\\begin{code}\nx = 1", "2:1: error: \\begin{code} has no"},
                          {"x = 1", "1:1: error: this literate file has no code"},
                          {"Prose.\n\n> x = )", "3:7: error: parse error on ')'"}},
                         "M.lhs");
}

TEST(Cpp, IncludesRelativeToTheFileAndKeepsItsLines) {
    const std::string folder = testing::TempDir() + "mpicensus cpp test";
    mkdir(folder.c_str(), 0700);
    std::ofstream(folder + "/good.h") << "{-# LANGUAGE MagicHash #-}\n#define TWO 2#\n";
    std::ofstream(folder + "/bad.h") << "\ny = )\n";
    const std::string path = folder + "/M.hs";
    const std::string header = "{-# OPTIONS_GHC -cpp -DONE=1 #-}\n";
    EXPECT_EQ(parsed(header + "x = ONE\n#include \"good.h\"\n#if ONE == 1\ny = TWO\n#endif", path), "x = 1\ny = 2#");
    EXPECT_TRUE(
        parsed(header + "#include \"bad.h\"", path).starts_with(folder + "/bad.h:2:5: error: parse error on ')'"));
    expect_syntax_errors(
        {{header + "#include \"good.h\"\n#if 0\n" + repeated("\n", 30) + "#endif\nx = )", "35:5: error: parse"},
         {header + "\n#include \"none.h\"\n\nx = 1\n", "3:1: error: cpp: none.h: No such file"},
         {header + "#if 1\nx = 1\n", "2:1: error: cpp: unterminated #if"}},
        path);
}

TEST(Layout, ClosesABlockAtATokenThatCannotContinueIt) {
    expect_trees({
        {"x = let a = 1; b = 2 in a", "x = (let {a = 1; b = 2} in a)"},
        {"x = (case a of B -> c, do d)", "x = (case a of {B = c}, do {d})"},
        {"x = [a | let b = c, d]", "x = [a | let {b = c}, d]"},
        {"x = if a then do b else do c", "x = (if a then do {b} else do {c})"},
        {"x = R { a = do b }", "x = (R {a = do {b}})"},
        {"x = do\n  a\n  where a = b", "x = do {a} where {a = b}"},
        {"x = do\n  a\n  `catch` b", "x = <do {a} catch b>"},
        {"x = case a of\n  B -> c\n    where c = d\n  E -> f\n where f = g",
         "x = case a of {B = c where {c = d}; E = f} where {f = g}"},
    });
}

TEST(Layout, AllowsEmptyExplicitAndAlignedBlocks) {
    expect_trees({
        {"x = a where\ny = let in case b of", "x = a where {}\ny = (let {} in case b of {})"},
        {"module M where {\nx =\ndo { a\n; ; b } ;\n   y = 1 }", "x = do {a; b}\ny = 1"},
        {"x = do\n  if a\n  then b\n  else c\n  d", "x = do {(if a then b else c); d}"},
        {"x = do\n  a $ do\n  b\n  c", "x = do {<a $ do {b; c}>}"},
    });
    expect_trees({{"x = do\n  a $ do\n  b", "x = do {<a $ do {}>; b}"}}, "Haskell2010");
    expect_trees({{"x = if | a -> if | b -> 1\n                 | c -> 2\n       | d -> 3",
                   "x = (if | a = (if | b = 1 | c = 2) | d = 3)"}},
                 "MultiWayIf");
}

TEST(Parser, TellsFunctionsOperatorsAndPatternsApart) {
    expect_trees({
        {"f !x ~y = 1\nf _ z@(A b) = 2", "f !x ~y = 1; f _ z@(A b) = 2"},
        {"a ! b = 1\na!b = 2\n(!) a b = 3", "! a b = 1; ! a b = 2; ! a b = 3"},
        {"Just a `f` -1 = 1", "f (Just a) -1 = 1"},
        {"(f . g) x = 1", ". f g x = 1"},
        {"n + 1 = 2", "+ n 1 = 2"},
        {"a `B` c = 1\n(d, e) = 2\n!f = 3\ng :: T = 4", "<a B c> = 1\n(d, e) = 2\n!f = 3\n(g :: T) = 4"},
        {"x | Just a <- b, let c = a, d = 1", "x | (Just a) <- b, let {c = a}, d = 1"},
        {"x = do { f :: a -> b <- g; h :: T }", "x = do {(f :: (a -> b)) <- g; (h :: T)}"},
    });
    expect_trees({{"f (g 1 -> [a]) (n + 1) R {b, ..} = \\case _ -> when a do b",
                   "f ((g 1) -> [a]) (n + 1) (R {b ..}) = \\case {_ = ((when a) do {b})}"}},
                 "ViewPatterns, NPlusKPatterns, NamedFieldPuns, RecordWildCards, LambdaCase, BlockArguments");
}

TEST(Parser, ReadsBracketedExpressions) {
    expect_trees({
        {"x = [(- 1), (-), (subtract 1 -), (`f` 1), (,1,), [1, 3 ..]]",
         "x = [<-1>, -, (<(subtract 1)> `-`), (`f` 1), (, 1, ), [1, 3 .. ]]"},
        {"x = f a {b = 1} {c = 2} @T", "x = ((f ((a {b = 1}) {c = 2})) @T)"},
        {"x = {-# scc \"a.b\" #-} f 1 + 2", "x = ({-# SCC a.b #-} <(f 1) + 2>)"},
    });
}

TEST(Parser, ReadsDeclarations) {
    expect_trees({
        {"data T a = A !a {-# UNPACK #-} !I | M a :+ !a | (:-) a | forall b. C b => E {x, y :: b} deriving (Eq, S a)",
         "data T a = A !a !I | :+ (M a) !a | :- a | forall b. (C b) => E x::b y::b deriving Eq, (S a)"},
        {"data G (a :: K) where\n  A, B :: C a => !a -> G a\n  deriving Eq",
         "data G (a :: K) = (C a) => A !a :: (G a) | (C a) => B !a :: (G a) deriving Eq"},
        {"type (f :+: g) a = f a `E` g a", "type :+: f g a = <(f a) E (g a)>"},
        {"instance {-# OVERLAPPING #-} (A a, B a) => C (T a) where f = 1", "instance (A a), (B a) => C (T a) {f = 1}"},
    });
    expect_trees({{"data T = A I ~I\nnewtype N = N I", "data T = A !I I\nnewtype N = N I"}}, "StrictData");
}

TEST(Parser, NamesThePlaceAndCauseOfAnError) {
    expect_syntax_errors({
        {"x = (1 +\n  2\ny = 3", "3:1: error: parse error on 'y': expected ')' (possibly incorrect indentation)"},
        {"x = if a then b\n", "2:1: error: parse error at the end of the file: expected 'else'"},
        {"x = do\n  y = 1\n  z", "2:5: error: parse error on '='"},
        {"x = 1\nprint x\ny = 2", "2:1: error: parse error: a declaration is expected"},
        {"f x\n| x = 1", "2:1: error: parse error on '|': expected '=' (possibly incorrect indentation)"},
        {"f :: T\n f 0 = 1", "1:1: error: illegal type signature: it runs on into a definition"},
        {"f x:xs = 1", "1:1: error: parse error in a pattern of 'f'"},
        {"x = 1\nimport A", "2:1: error: parse error on 'import'"},
        {"x = )\ny = \"a", "1:5: error: parse error on ')'"},
        {"x = \"a\ny = 1", "1:5: error: lexical error: unterminated string"},
        {"x = 'ab'", "1:5: error: lexical error: a character literal"},
        {"x = \"\\q\"", "1:6: error: lexical error: unknown escape"},
        {"x = \"\\1114112\"", "1:6: error: lexical error: this escape is past"},
        {"x = \"\xE9\"", "1:6: error: lexical error: this is not valid UTF-8"},
        {"x = \\case _ -> 1", "1:5: error: '\\case' needs the extension LambdaCase"},
        {"{-# LANGUAGE GADTs,\n LinearTypes #-}", "2:2: error: the language extension 'LinearTypes' is not supported"},
        {"foreign export ccall f' :: D", "1:1: error: 'f'' is not a name that a C function can have"},
        {"newtype N = N A B", "1:13: error: the constructor of the newtype 'N' must have exactly one field"},
        {"x = {-# SCC \"a b\" #-} 1", "1:13: error: the name in an SCC pragma"},
        {"x = 1e99999999999999999999", "1:6: error: this exponent is past the limit"},
    });
}

TEST(Parser, TakesLargeInputsUpToItsLimits) {
    run_on_big_stack([] {
        EXPECT_EQ(parsed("x = " + repeated("(", 19'000) + "1" + repeated(")", 19'000)), "x = 1");
        EXPECT_EQ(parsed("x = [" + repeated("1, ", 200'000) + "1]"), "x = [" + repeated("1, ", 200'000) + "1]");
        EXPECT_EQ(parsed("x = do\n" + repeated("  a <- b\n", 20'000) + "  c"),
                  "x = do {" + repeated("a <- b; ", 20'000) + "c}");
    });
}

TEST(Parser, RefusesInputsPastItsLimits) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot follow an exception through more than 64 MB of stack";
#endif
    run_on_big_stack([] {
        const auto is_refused = [](const std::string& text) {
            return parsed(text).find("the limit is") != std::string::npos;
        };
        for (const char* opening : {"x = ", "f ", "x :: "}) {
            EXPECT_TRUE(is_refused(opening + repeated("(", 30'000) + "a" + repeated(")", 30'000) + " = 1")) << opening;
        }
        EXPECT_TRUE(is_refused("x = " + repeated("1 + ", 100'001) + "1"));
        EXPECT_TRUE(is_refused("x = (" + repeated("1, ", 62) + "1)"));
    });
}

TEST(Render, PutsCaretsUnderTheSpanWhateverTheLineHolds) {
    const Symbol file("M.hs");
    const Sources sources = {{file, "\xEF\xBB\xBF\t漢\x1B xy\r\n" + repeated("a", 300) + "b" + repeated("c", 300)}};
    Diagnostics diagnostics;
    diagnostics.error({file, {2, 301}, {2, 301}}, "second");
    diagnostics.error({file, {1, 12}, {1, 13}}, "first").add_hint("try this");
    EXPECT_EQ(render(diagnostics, sources),
              "M.hs:1:12: error: first\n"
              " 1 |         漢? xy\n"
              "   |             ^^\n"
              "  hint: try this\n\n"
              "M.hs:2:301: error: second\n"
              " 2 | ..." +
                  repeated("a", 80) + "b" + repeated("c", 79) + "...\n   | " + repeated(" ", 83) + "^\n");
}

}  // namespace
}  // namespace mc::compiler
