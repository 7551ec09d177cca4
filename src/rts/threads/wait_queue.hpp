// A queue of blocked threads: a ring through Thread::next and Thread::previous, held by one field of its owner.
// Threads are born old, so linking them needs no write barrier.
#pragma once

#include "rts/closure/objects.hpp"

namespace mc::rts {

class WaitQueue {
public:
    explicit WaitQueue(Ref& head) : head_(head) {}

    // Null if it is empty.
    Thread* front() const { return head_.get<Thread>(); }

    void push_back(Thread& thread) {
        const Ref added = Ref::unlifted(&thread);
        if (!head_) {
            head_ = thread.next = thread.previous = added;
            return;
        }
        thread.next = head_;
        thread.previous = front()->previous;
        thread.previous.get<Thread>()->next = added;
        front()->previous = added;
    }

    void push_front(Thread& thread) {
        push_back(thread);
        head_ = Ref::unlifted(&thread);
    }

    void remove(Thread& thread) {
        if (front() == &thread) head_ = thread.next == head_ ? Ref{} : thread.next;
        thread.previous.get<Thread>()->next = thread.next;
        thread.next.get<Thread>()->previous = thread.previous;
        thread.next = thread.previous = thread.blocked_on = Ref{};
    }

private:
    Ref& head_;
};

}  // namespace mc::rts
