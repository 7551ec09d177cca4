// The primitives for other ranks. A program that uses any but MarkTimeline is given a Remote.
#include <algorithm>

#include "rts/primitives/define.hpp"
#include "rts/remote/remote.hpp"

namespace mc::rts {
namespace {

using enum Primitive;

Ref array_of(Machine& machine, const std::vector<Ref>& elements) {
    auto& array = machine.make<Array>(Kind::FrozenArray, Array::words_for(elements.size()));
    array.count = elements.size();
    std::ranges::copy(elements, array.elements().begin());
    std::ranges::fill(array.cards(), 0);
    return Ref::unlifted(&array);
}

std::tuple<Int, Ref> post_send(Machine& machine, Ref envelope, Ref gate, Ref value) {
    Remote::of(machine)->frontier.forget_signs();
    const std::optional<remote::Obstacle> obstacle = Remote::of(machine)->mailbox.send(envelope, gate, value);
    if (!obstacle) return {0, machine.program.nothing()};
    if (obstacle->busy) return {1, obstacle->busy};
    return {2, make_text(machine, obstacle->name)};
}

void define_messages(PrimitiveTable& table) {
    define<JobShape>(table, [](Machine& machine) {
        const Remote& remote = *Remote::of(machine);
        return std::tuple(number_of(remote.link.rank()), remote.world_size(), remote.link.size() / remote.world_size());
    });
    define<Unevaluated>(table, [](Machine& machine, Ref value, bool is_first_walk) {
        return array_of(machine, Remote::of(machine)->frontier.unevaluated_in(value, is_first_walk));
    });
    define<PostSend>(table, [](Machine& machine, Ref envelope, Ref gate, Ref value) {
        return post_send(machine, envelope, gate, value);
    });
    define<PostReceive>(
        table, [](Machine& machine, Ref envelope, Ref gate) { Remote::of(machine)->mailbox.receive(envelope, gate); });
    define<CancelReceive>(table, [](Machine& machine, Ref gate) { return Remote::of(machine)->mailbox.cancel(gate); });
    define<AbortJob>(table, [](Machine& machine, int status) {
        Remote::of(machine)->abort(status);
        return Next::leaving();
    });
}

}  // namespace

void define_remote(PrimitiveTable& table) {
    define_messages(table);
    define<Spark>(table, [](Machine& machine, Ref value) { Remote::of(machine)->sparks.offer(value); });
    define<SparkCount>(table, [](Machine& machine) { return Remote::of(machine)->sparks.size(); });
    define<MarkTimeline>(table, [](Machine& machine, ByteArray& label) {
        if (machine.observer != nullptr) machine.observer->mark(std::string(label.text()));
    });
    // As for a collection, the interpreter has stored all its state.
    define<JobCensus>(table, [](Machine& machine, ByteArray& label) {
        Remote::of(machine)->take_census(std::string(label.text()));
        return Next::leaving();
    });
}

}  // namespace mc::rts
