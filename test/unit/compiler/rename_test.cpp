#include "compiler/rename/rename.hpp"

#include <gtest/gtest.h>

#include "bytecode/archive.hpp"
#include "compiler/parse/parse.hpp"
#include "compiler/syntax/dump.hpp"

namespace mc::compiler {
namespace {

constexpr const char* kRenamePrelude = R"(module Prelude where
infixl 6 +, -; infixl 7 *; infixr 8 ^; infix 4 ==
[(+), (-), (*), (^), length, filter] = []
data Maybe a = Nothing | Just a
class Eq a where (==) :: a -> a -> a
)";

class Rename : public testing::Test {
protected:
    Rename() {
        add(kRenamePrelude);
        add("module Map (filter, R(R, x, y), Hidden, module Prelude) where\n"
            "import Prelude (length); filter = 1; data R = R {x, y, secret :: R}; data Hidden = Hidden");
    }

    // Interfaces go through the archive, as the library's do.
    ast::Module& add(const std::string& text) {
        Sources sources;
        Diagnostics diagnostics;
        ast::Module* module = parse("M.hs", text, {}, sources, arena_, diagnostics);
        if (module == nullptr) throw std::runtime_error(render(diagnostics, sources));
        bytecode::Writer writer;
        writer(rename(*module, environment_, arena_, diagnostics));
        const std::string bytes = writer.take();
        environment_.add(bytecode::Reader(bytes).read<RenameInterface>());
        errors_ = render(diagnostics, sources);
        return *module;
    }

    // The last line of the dump, without the qualifiers of Prelude and Main.
    std::string renamed(const std::string& text) {
        std::string dump = ast::dump(add(text));
        if (!errors_.empty()) return errors_;
        dump.pop_back();
        dump.erase(0, dump.rfind('\n') + 1);
        for (const std::string_view noise : {"Prelude.", "Main.", "GHC.Types."}) {
            for (std::size_t at = 0; (at = dump.find(noise, at)) != std::string::npos;) dump.erase(at, noise.size());
        }
        return dump;
    }

    void expect_error(const std::string& text, const std::string& start, const std::string& hint = "") {
        add(text);
        EXPECT_TRUE(errors_.starts_with("M.hs:" + start) && errors_.find(hint) != std::string::npos) << text << "\n"
                                                                                                     << errors_;
    }

    Arena arena_;
    RenameEnvironment environment_;
    std::string errors_;
};

TEST_F(Rename, GivesEachLocalItsOwnName) {
    EXPECT_EQ(renamed("f x = \\x -> [x | x <- x]"), "f x_1 = (\\x_2 -> [x_3 | x_3 <- x_2])");
    EXPECT_EQ(renamed("f x | y <- x = y | y = x where (y, x) = x"),
              "f x_1 | y_2 <- x_3 = y_2 | y_4 = x_3 where {(y_4, x_3) = x_3}");
    EXPECT_EQ(renamed("{-# LANGUAGE ViewPatterns #-}\nf g (g -> h) = h"), "f g_1 (g_1 -> h_2) = h_2");
}

TEST_F(Rename, AssociatesOperatorsByFixity) {
    EXPECT_EQ(renamed("x = 1 - 2 - 3 * 4 ^ 5 ^ 6"), "x = ((- ((- 1) 2)) ((* 3) ((^ 4) ((^ 5) 6))))");
    EXPECT_EQ(renamed("x = - 1 ^ 2 + 3 == - 4"), "x = ((== ((+ (-((^ 1) 2))) 3)) (-4))");
    EXPECT_EQ(renamed("x = ((1 * 2 +), (^ 1 ^ 2), ((1 + 2) *))"),
              "x = ((((* 1) 2) `+`), (`^` ((^ 1) 2)), (((+ 1) 2) `*`))");
    EXPECT_EQ(renamed("f (+) = 1 * 2 + 3"), "f +_1 = ((* 1) ((+_1 2) 3))");
    EXPECT_EQ(renamed("x = 1 % 2 % 3 where {infixr 1 %; (%) = 0}"), "x = ((%_1 1) ((%_1 2) 3)) where {%_1 = 0}");
    EXPECT_EQ(renamed("f (a : b : _) = 1"), "f (: a_1 (: b_2 _)) = 1");
    expect_error("x = 1 == 2 == 3", "1:5: error: precedence parsing error: cannot mix '==' (infix 4) and '=='");
    expect_error("x = 1 + - 2", "1:5: error: precedence parsing error", "(-1)");
    expect_error("x = (1 + 2 *)", "1:5: error: the operator '*' (infixl 7) of a section");
}

TEST_F(Rename, ExpandsPunsAndWildcardsToVisibleFields) {
    const std::string header = "{-# LANGUAGE RecordWildCards, NamedFieldPuns #-}\nimport qualified Map as M\n";
    EXPECT_EQ(renamed(header + "f M.R {y, ..} = x"), "f (Map.R {Map.y = y_1, Map.x = x_2}) = x_2");
    EXPECT_EQ(renamed(header + "x = 1\nf y = M.R {..}"), "f y_1 = (Map.R {Map.y = y_1})");
    EXPECT_EQ(renamed(header + "f = y where M.R {..} = x"), "f = y_1 where {(Map.R {Map.x = x_2, Map.y = y_1}) = x_2}");
    expect_error(header + "f = M.R {z = 1}", "3:10: error: the constructor 'M.R' does not have a field 'z'");
    expect_error(header + "f = M.R {x = 1, x = 2}", "3:17: error: duplicate field 'x'");
    expect_error(header + "f = M.R {secret = 1}", "3:10: error: the variable 'secret' is not in scope");
    expect_error("f r = r {length = 1}", "1:10: error: 'length' is not a record field");
}

TEST_F(Rename, QuantifiesSignaturesAndScopesVariablesOnlyWhenAsked) {
    EXPECT_EQ(renamed("f :: Eq b => a -> b\nf = 1"), "f :: (forall b_1 a_2. (Eq b_1) => (a_2 -> b_1)); f = 1");
    const std::string program = "f :: forall a. a\nf = 1 :: a";
    EXPECT_EQ(renamed(program), "f :: (forall a_1. a_1); f = (1 :: a_1)");
    EXPECT_EQ(renamed("{-# LANGUAGE RankNTypes #-}\n" + program),
              "f :: (forall a_1. a_1); f = (1 :: (forall a_2. a_2))");
    const std::string instance = "instance Eq [a] where (==) = 1 :: a";
    EXPECT_EQ(renamed(instance), "instance forall a_1. Eq ([] a_1) {== = (1 :: (forall a_2. a_2))}");
    EXPECT_EQ(renamed("{-# LANGUAGE ScopedTypeVariables #-}\n" + instance),
              "instance forall a_1. Eq ([] a_1) {== = (1 :: a_1)}");
    EXPECT_EQ(renamed("f (x :: a) = x :: a"), "f (x_1 :: a_2) = (x_1 :: a_2)");
    EXPECT_EQ(renamed("data T a where C :: a -> T a"), "data T a_1 = forall a_2. C a_2 :: (T a_2)");
    expect_error("f :: forall a. a -> b\nf = 1", "1:21: error: the type variable 'b' is not in scope");
    expect_error("data T = T a", "1:12: error: the type variable 'a' is not in scope");
}

TEST_F(Rename, RecordsMentionsAndPragmasOnBindings) {
    const ast::Module& module =
        add("f = g + g where {a = b + h; b = length}\ng = 1\nh = h\n{-# NOINLINE [1] g #-}\n{-# SCC h \"label\" #-}");
    const std::vector<ast::Binding*>& top = module.bindings.items;
    const std::vector<ast::Binding*>& local = top[0]->clauses[0].right.where->items;
    EXPECT_EQ(top[0]->mentions, (std::vector{Name::global("Main", "h"), Name::global("Main", "g")}));
    EXPECT_TRUE(top[1]->mentions.empty());
    EXPECT_EQ(top[2]->mentions, std::vector{Name::global("Main", "h")});
    EXPECT_EQ(local[0]->mentions, std::vector{local[1]->binders[0].variable.name});
    EXPECT_EQ(top[1]->binders[0].inlining, ast::Inlining::NoInline);
    EXPECT_EQ(top[2]->binders[0].cost_centre.view(), "Main.label");
}

TEST_F(Rename, FollowsImportsAndExports) {
    EXPECT_EQ(renamed("import Map\nf = (length, Map.filter, Prelude.filter)"), "f = (length, Map.filter, filter)");
    EXPECT_EQ(renamed("import Prelude hiding (filter, absent)\nimport Map (R(..), filter)\nf = R x filter"),
              "f = ((Map.R Map.x) Map.filter)");
    EXPECT_EQ(renamed("import qualified Prelude as P\ninstance P.Eq () where (==) = 1"), "instance Eq () {== = 1}");
    add("module Both (module Both, module M) where\nimport qualified Map as M\nimport Map (x)\nown = 1");
    EXPECT_EQ(renamed("import Both\nf = own x"), "f = (Both.own Map.x)");
    expect_error("import Both\nf = y", "2:5: error: the variable 'y' is not in scope");
    expect_error("import Map\nf = Hidden", "2:5: error: the constructor 'Hidden' is not in scope", "name of a type");
    expect_error("import Prelude hiding (Just)\nf = Just", "2:5: error: the constructor 'Just'",
                 "this import hides it");
    expect_error("import Map\nf = filter", "2:5: error: the variable 'filter' is ambiguous", "'Map.filter'");
    expect_error("length = 1\nf = length", "2:5: error: the variable 'length' is ambiguous", "hiding (length)");
    expect_error("import Map (fliter)", "1:13: error: the module 'Map' does not export 'fliter'", "'filter'?");
    expect_error("import Map (R(secret))", "1:15: error: the module 'Map' does not export 'secret'");
    expect_error("import Prelude (Just)", "1:17: error: the module 'Prelude' does not export 'Just'", "Maybe(..)");
    expect_error("module M (absent) where", "1:11: error: the variable 'absent' is not in scope");
    expect_error("module M (module Map) where", "1:18: error: the module 'Map' is exported but not imported");
    expect_error("module M (module Map, Prelude.filter) where import Map", "1:23: error: conflicting exports");
}

TEST_F(Rename, ReportsEveryUnboundNameWithAHint) {
    expect_error("f = lenght\ng = absent", "1:5: error: the variable 'lenght' is not in scope",
                 "did you mean 'length'?");
    EXPECT_NE(errors_.find("M.hs:2:5: error: the variable 'absent'"), std::string::npos);
    expect_error("import qualified Map as M\nf = x", "2:5: error", "did you mean 'M.x'?");
    expect_error("import Map (y)\nf = x", "2:5: error", "add it to the list");
    expect_error("f = a where a = 1\ng = a", "2:5: error", "M.hs:1:13: hint: this definition is local");
    environment_.modules_exporting = [](Symbol, bool) { return std::vector{Symbol("Data.List"), Symbol("Data.Set")}; };
    expect_error("f = insert", "1:5: error", "perhaps add: import Data.List");
    expect_error("f = Set.insert", "1:5: error", "perhaps add: import qualified Data.Set as Set");
}

TEST_F(Rename, RejectsDuplicatesAndStrayDeclarations) {
    expect_error("f 1 = 1\ng = 1\nf 2 = 2", "3:1: error: multiple declarations of 'f'");
    expect_error("f = 1\ndata T = T {f :: T}", "2:13: error: multiple declarations of 'f'");
    expect_error("data A = C\ndata B = C", "2:10: error: multiple declarations of 'C'");
    expect_error("f x x = 1", "1:3: error: conflicting definitions for 'x'");
    expect_error("f = a where\n a = 1\n a = 2", "2:2: error: conflicting definitions for 'a'");
    expect_error("f 1 = 1\nf 1 2 = 2", "1:1: error: the equations for 'f' have different numbers of arguments");
    expect_error("f :: a\nf :: a\nf = 1", "2:1: error: duplicate type signatures for 'f'");
    expect_error("fun :: a\nfnu = 1", "1:1: error: the type signature for 'fun' lacks an accompanying binding",
                 "'fnu'");
    expect_error("infixl 1 +", "1:10: error: the fixity declaration for '+' lacks");
    expect_error("instance Eq () where length = 1",
                 "1:22: error: 'length' is not a (visible) method of the class 'Eq'");
    expect_error("instance Maybe ()", "1:10: error: illegal instance");
    expect_error("f = do\n  x <- f", "2:3: error: the last statement in a 'do' block must be an expression");
}

}  // namespace
}  // namespace mc::compiler
