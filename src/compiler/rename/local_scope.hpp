// The variables bound by the patterns, bindings or quantifiers around the current place.
#pragma once

#include <unordered_map>

#include "compiler/syntax/expression.hpp"

namespace mc::compiler {

// Adds a variable of a Bindings to the `mentions` of whichever of its bindings is being renamed.
class MentionRecorder {
public:
    explicit MentionRecorder(ast::Binding* const* current = nullptr) : current_(current) {}

    void record(const Name& name) {
        if (current_ == nullptr || *current_ == nullptr || *current_ == last_) return;
        last_ = *current_;
        last_->mentions.push_back(name);
    }

private:
    ast::Binding* const* current_;
    ast::Binding* last_ = nullptr;  // A binding is renamed in one stretch, so this suffices to avoid repeats.
};

class LocalScope {
public:
    struct Entry {
        ast::Ident binder;
        ast::Fixity fixity = {};
        MentionRecorder mentions = MentionRecorder();
        std::size_t shadowed = kNone;
        bool is_used = false;
    };

    std::size_t size() const { return entries_.size(); }
    const std::vector<Entry>& entries() const { return entries_; }
    Entry& at(std::size_t position) { return entries_[position]; }

    // The innermost with this spelling, if it was added when the size was `from` or more. Valid until the next `add`.
    Entry* find(Symbol text, std::size_t from = 0) {
        const auto found = innermost_.find(text);
        return found != innermost_.end() && found->second != kNone && found->second >= from ? &entries_[found->second]
                                                                                            : nullptr;
    }

    Entry& add(const ast::Ident& binder) {
        std::size_t& innermost = innermost_.try_emplace(binder.name.text, kNone).first->second;
        entries_.push_back({.binder = binder, .shadowed = innermost});
        innermost = entries_.size() - 1;
        return entries_.back();
    }

    void shrink_to(std::size_t size) {
        for (; entries_.size() > size; entries_.pop_back()) {
            innermost_[entries_.back().binder.name.text] = entries_.back().shadowed;
        }
    }

private:
    static constexpr std::size_t kNone = SIZE_MAX;

    std::vector<Entry> entries_;
    std::unordered_map<Symbol, std::size_t> innermost_;
};

}  // namespace mc::compiler
