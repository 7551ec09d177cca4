#include "rts/remote/spark_pool.hpp"

#include <utility>

#include "rts/remote/graph.hpp"
#include "rts/storage/collector.hpp"

namespace mc::rts::remote {

void SparkPool::offer(Ref value) {
    ++counts.made;
    const Ref ref = past_indirections(value);
    if (is_thunk(program_, *ref)) return add(ref);
    ++counts.dud;
}

void SparkPool::add(Ref thunk) {
    if (sparks_.size() < kCapacity) return sparks_.push_back(thunk);
    ++counts.overflowed;
}

Ref SparkPool::take() {
    for (; !sparks_.empty(); ++counts.fizzled) {
        const Ref spark = past_indirections(sparks_.front());
        sparks_.pop_front();
        if (is_thunk(program_, *spark)) return spark;
    }
    return Ref{};
}

void SparkPool::sweep(Collector& collector) {
    std::size_t kept = 0;
    for (const Ref before : sparks_) {
        Ref spark = Collector::latest(before);
        while (spark->is(Kind::Indirection)) spark = Collector::latest(spark.get<Indirection>()->target);
        if (!is_thunk(program_, *spark)) {
            ++counts.fizzled;
        } else if (!collector.is_alive(spark)) {
            ++counts.collected;
        } else {
            collector.keep(spark);
            sparks_[kept++] = spark;
        }
    }
    sparks_.resize(kept);
    collector.drain();  // A CAF counts as alive even when nothing has reached it.
}

void SparkPool::close() {
    while (take()) ++counts.collected;
}

}  // namespace mc::rts::remote
