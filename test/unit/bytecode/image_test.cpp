#include "bytecode/image.hpp"

#include <gmock/gmock.h>

#include <set>

#include "bytecode/primitives.hpp"

namespace mc::bytecode {
namespace {

std::uint32_t word_of(Opcode opcode) { return static_cast<std::uint32_t>(opcode); }

// `addOne x = x +# 1#`
Image small_image() {
    const std::uint32_t argument = Value(Value::Kind::Word, 0).word();
    const std::uint32_t one = Value(Value::Kind::Number, 0).word();
    Image image;
    image.numbers = {1};
    image.texts = {std::string("a\0b", 3)};
    Procedure& procedure = image.procedures.emplace_back();
    procedure.name = "Main.addOne";
    procedure.arity = 1;
    procedure.code = {word_of(Opcode::Compute), 1, 0, static_cast<std::uint32_t>(Primitive::IntAdd), 2, argument, one};
    procedure.code.insert(procedure.code.end(), {word_of(Opcode::Return), 1, argument});
    return image;
}

TEST(Image, SurvivesEncoding) {
    const Image image = decode(encode(small_image()));
    EXPECT_EQ(image.texts, small_image().texts);
    EXPECT_EQ(disassemble(image), disassemble(small_image()));
}

TEST(Image, IsDisassembledFromTheOpcodeTable) {
    EXPECT_EQ(disassemble(small_image()), "Main.addOne/0, arity 1\n  0\tCompute r0 +# w0 #1\n  7\tReturn w0\n");
}

TEST(Primitives, EachHasASpellingOfItsOwn) {
    std::set<Primitive> found;
    for (const PrimitiveInfo& row : kPrimitives) found.insert(find_primitive(row.spelling).value_or(Primitive{}));
    EXPECT_EQ(found.size(), std::size(kPrimitives));
    EXPECT_EQ(find_primitive("plus#"), std::nullopt);
}

}  // namespace
}  // namespace mc::bytecode
