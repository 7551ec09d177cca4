#include "compiler/emit/mentions.hpp"

#include <algorithm>
#include <unordered_map>

namespace mc::compiler::emit {
namespace {

using bytecode::Image;
using bytecode::kNone;

// What one instruction refers to. Statics and procedures are numbered together, statics first, as "items".
struct References {
    std::uint32_t offset = 0;
    std::uint32_t frame = kNone;
    bool falls_through = false;
    std::vector<std::uint32_t> items;
    std::vector<std::uint32_t> labels;
};

class MentionFinder {
public:
    explicit MentionFinder(Image& image)
        : image_(image),
          first_procedure_(static_cast<std::uint32_t>(image.statics.size())),
          referrers_(image.statics.size() + image.procedures.size()),
          leads_to_caf_(referrers_.size()) {}

    void run() {
        std::vector<std::vector<References>> codes;
        codes.reserve(image_.procedures.size());
        for (const bytecode::Procedure& procedure : image_.procedures) codes.push_back(decode(procedure));
        find_what_leads_to_cafs(codes);
        for (std::uint32_t index = 0; index < codes.size(); ++index) {
            if (leads_to_caf_[first_procedure_ + index]) image_.procedures[index].mentions = new_set({});
        }
        for (std::uint32_t index = 0; index < codes.size(); ++index) {
            if (leads_to_caf_[first_procedure_ + index]) add_sets(image_.procedures[index], codes[index]);
        }
    }

private:
    void note(char letter, std::uint32_t word, References& references) const {
        if (letter == 'f') references.frame = word;
        if (letter == 'l') references.labels.push_back(word);
        if (letter == 'p') references.items.push_back(first_procedure_ + word);
        if (letter == 'd' && image_.descriptions[word].procedure != kNone) {
            references.items.push_back(first_procedure_ + image_.descriptions[word].procedure);
        }
        if (const bytecode::Value value(word); letter == 'v' && value.kind() == bytecode::Value::Kind::Static) {
            references.items.push_back(value.index());
        }
    }

    std::vector<References> decode(const bytecode::Procedure& procedure) const {
        std::vector<References> code;
        for (bytecode::CodeReader reader(procedure.code); !reader.at_end();) {
            References& references = code.emplace_back();
            references.offset = reader.offset();
            const bytecode::Opcode opcode = reader.opcode();
            references.falls_through = !info(opcode).ends_block;
            reader.operands(opcode, [&](char letter, std::uint32_t word) { note(letter, word, references); });
        }
        return code;
    }

    void find_what_leads_to_cafs(const std::vector<std::vector<References>>& codes) {
        std::vector<std::uint32_t> found;
        for (std::uint32_t index = 0; index < first_procedure_; ++index) {
            const bytecode::StaticObject& object = image_.statics[index];
            References references;
            note('d', object.description, references);
            for (const std::uint32_t word : object.payload) note('v', word, references);
            for (const std::uint32_t item : references.items) referrers_[item].push_back(index);
            if (object.cost_centre != kNone) found.push_back(index);
        }
        for (std::uint32_t index = 0; index < codes.size(); ++index) {
            for (const References& references : codes[index]) {
                for (const std::uint32_t item : references.items) referrers_[item].push_back(first_procedure_ + index);
            }
        }
        while (!found.empty()) {
            const std::uint32_t item = found.back();
            found.pop_back();
            if (leads_to_caf_[item]) continue;
            leads_to_caf_[item] = true;
            found.insert(found.end(), referrers_[item].begin(), referrers_[item].end());
        }
    }

    std::uint32_t new_set(bytecode::Mentions set) {
        image_.mentions.push_back(std::move(set));
        return static_cast<std::uint32_t>(image_.mentions.size() - 1);
    }

    // The same members, with no new set where an old one will do.
    std::uint32_t set_of(bytecode::Mentions set) {
        std::erase(set.includes, kNone);
        std::sort(set.includes.begin(), set.includes.end());
        set.includes.erase(std::unique(set.includes.begin(), set.includes.end()), set.includes.end());
        if (!set.statics.empty() || set.includes.size() > 1) return new_set(std::move(set));
        return set.includes.empty() ? kNone : set.includes.front();
    }

    // Goes backwards, so that each set is what one instruction adds to those of its successors.
    void add_sets(const bytecode::Procedure& procedure, const std::vector<References>& code) {
        std::unordered_map<std::uint32_t, std::uint32_t> at_offset;  // A loop's head has one before it is reached.
        std::uint32_t next = kNone;
        for (auto instruction = code.rbegin(); instruction != code.rend(); ++instruction) {
            bytecode::Mentions after;
            if (instruction->falls_through) after.includes.push_back(next);
            for (const std::uint32_t label : instruction->labels) {
                if (!at_offset.contains(label)) at_offset[label] = new_set({});
                after.includes.push_back(at_offset[label]);
            }
            bytecode::Mentions here{{}, {set_of(std::move(after))}};
            if (instruction->frame != kNone) image_.frames[instruction->frame].mentions = here.includes.front();
            for (const std::uint32_t item : instruction->items) {
                if (!leads_to_caf_[item]) continue;
                if (item < first_procedure_) {
                    here.statics.push_back(item);
                } else {
                    here.includes.push_back(image_.procedures[item - first_procedure_].mentions);
                }
            }
            next = set_of(std::move(here));
            const auto [head, is_new] = at_offset.emplace(instruction->offset, next);
            if (!is_new && next != kNone) image_.mentions[head->second].includes.push_back(next);
        }
        if (next != kNone) image_.mentions[procedure.mentions].includes.push_back(next);
        image_.frames[procedure.entry_frame].mentions = procedure.mentions;
    }

    Image& image_;
    const std::uint32_t first_procedure_;
    std::vector<std::vector<std::uint32_t>> referrers_;
    std::vector<bool> leads_to_caf_;
};

}  // namespace

void add_mentions(Image& image) { MentionFinder(image).run(); }

}  // namespace mc::compiler::emit
