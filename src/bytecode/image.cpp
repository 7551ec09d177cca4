#include "bytecode/image.hpp"

#include "bytecode/archive.hpp"

namespace mc::bytecode {

std::string encode(const Image& image) {
    Writer writer;
    writer(image);
    return writer.take();
}

Image decode(std::string_view bytes) { return Reader(bytes).read<Image>(); }

}  // namespace mc::bytecode
