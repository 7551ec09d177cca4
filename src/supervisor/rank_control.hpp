// What a stack request asks of a rank, and does to it.
#pragma once

namespace mc::supervisor {

class RankControl {
public:
    virtual ~RankControl() = default;

    // The answer renews the stack sample and the profile.
    virtual void ask() = 0;
    virtual bool owes_answer() const = 0;
    virtual void forget_answers() = 0;

    // It has neither failed nor finished.
    virtual bool is_running() const = 0;
    // It has had SIGTERM or SIGINT.
    virtual bool is_terminated() const = 0;
    virtual bool has_exited() const = 0;

    // Lets a crashed thread die of its signal. False, and does nothing, if there is none or core files are off.
    virtual bool start_core_dump() = 0;
    virtual void stop() = 0;
};

}  // namespace mc::supervisor
