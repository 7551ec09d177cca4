// Seeded properties of the lexer and parser, on text that is mostly wrong.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "compiler/parse/parse.hpp"
#include "compiler/syntax/dump.hpp"

namespace mc::compiler {
namespace {

constexpr std::string_view kProgram = R"(module M (T (.., P), f, module N) where
import qualified Data.Map as N hiding (map, (!))
infixr 5 :+, `f`
data T a = forall b. Eq b => A !a b | a :+ T a | R {x, y :: Int} deriving (Eq, Show)
data G a where { G :: Int -> G Int }
pattern P :: a -> [a]
pattern P a <- (reverse -> a : _) where P a = [a]
class Eq a => C a b | a -> b where
  m :: a -> b
  {-# INLINE m #-}
instance C Int () where m ~_ = ()
f :: forall a. (Num a) => a -> (# a, Int# #)
f n@(-1) R {x = [], ..} | Just z <- n, let w = z = do
    (a, !b) <- if | n -> 'x' | otherwise -> '\DEL'
    let g = \case { 0 -> 1.5e3; _ -> (`f` 0x1F) }
    case [(c,) | c <- [1, 2 ..] | d <- "s\
      \t"] of
      [] -> {-# SCC "k" #-} r {x = show @Int 1#} {- a {- nested -} comment -}
  where r = if n then (n +) else - n -- é
)";

constexpr std::array<std::string_view, 40> kPieces = {
    "\n", "\n  ", "\t", " ",  "(",  ")",     "[",   "]",   "{",    "}",     ";",       ",",    "`",   "\"",
    "'",  "\\",   "|",  "=",  "->", "<-",    "::",  "=>",  "@",    "{-",    "-}",      "{-#",  "#-}", "(#",
    "..", "M.",   "0x", "1e", "do", "where", "let", " of", "data", "class", "pattern", "\xC3",
};

struct Outcome {
    std::string tree;
    std::vector<Diagnostic> errors;
};

Outcome parse_text(const std::string& text) {
    ParseOptions options;
    for (const char* name : {"FunctionalDependencies", "LambdaCase", "MagicHash", "MultiWayIf", "ParallelListComp",
                             "PatternSynonyms", "RecordWildCards", "UnboxedTuples", "ViewPatterns"}) {
        options.extensions.apply(name);
    }
    Arena arena;
    Sources sources;
    Diagnostics diagnostics;
    const ast::Module* module = parse("M.hs", text, options, sources, arena, diagnostics);
    if (module == nullptr) {
        EXPECT_TRUE(render(diagnostics, sources).starts_with("M.hs:")) << text;
    }
    return {module != nullptr ? ast::dump(*module) : "", {diagnostics.errors().begin(), diagnostics.errors().end()}};
}

std::string mutated(std::mt19937& random) {
    std::string text(kProgram);
    for (std::size_t edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
        const std::size_t at = random() % text.size();
        switch (random() % 5) {
        case 0: text.erase(at, random() % 12); break;
        case 1: text.insert(at, kPieces.at(random() % kPieces.size())); break;
        case 2: text.insert(at, kProgram.substr(random() % kProgram.size(), random() % 24)); break;
        case 3: text[at] = static_cast<char>(random()); break;
        default: text.resize(at);
        }
    }
    return text;
}

TEST(ParserFuzz, GivesATreeOrOneErrorWithinTheFile) {
    ASSERT_TRUE(parse_text(std::string(kProgram)).errors.empty());
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must be repeatable.
    std::size_t accepted = 0;
    for (int round = 0; round < 5000; ++round) {
        const std::string text = mutated(random);
        const auto [tree, errors] = parse_text(text);
        ASSERT_EQ(errors.size(), tree.empty() ? 1U : 0U) << text;
        accepted += errors.empty() ? 1 : 0;
        for (const Diagnostic& error : errors) {
            ASSERT_GE(error.span.first.line, 1U) << text;
            ASSERT_LE(error.span.first.line, std::ranges::count(text, '\n') + 1) << text;
        }
    }
    EXPECT_GT(accepted, 100U);
}

TEST(ParserFuzz, TreatsWindowsFilesAsUnixOnes) {
    std::mt19937 random(2);  // NOLINT(cert-msc32-c,cert-msc51-cpp): likewise.
    for (int round = 0; round < 1000; ++round) {
        std::string text = mutated(random);
        std::erase(text, '\r');
        std::string saved = "\xEF\xBB\xBF";
        for (const char byte : text) saved += byte == '\n' ? std::string("\r\n") : std::string(1, byte);
        const Outcome plain = parse_text(text);
        const Outcome windows = parse_text(saved);
        ASSERT_EQ(plain.tree, windows.tree) << text;
        if (plain.errors.empty()) continue;
        ASSERT_EQ(plain.errors.front().message, windows.errors.front().message) << text;
        ASSERT_EQ(plain.errors.front().span.describe(), windows.errors.front().span.describe()) << text;
    }
}

}  // namespace
}  // namespace mc::compiler
