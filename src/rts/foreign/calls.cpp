#include "rts/foreign/calls.hpp"

#include <ffi.h>

#include <cstdlib>
#include <new>
#include <string_view>
#include <utility>

#include "mpl/assert.hpp"
#include "mpl/standard_error.hpp"
#include "rts/foreign/allocations.hpp"
#include "rts/foreign/values.hpp"

namespace mc::rts {

struct Signature {
    CType result;
    std::vector<CType> parameters;
    std::vector<ffi_type*> descriptions;
    ffi_cif interface;

    // For the call that is being made. libffi has read them before C runs, so a nested call may use them again.
    std::vector<Word> values;
    std::vector<void*> places;
};

namespace {

ffi_type* description_of(CType type) {
    switch (type) {
    case CType::Void: return &ffi_type_void;
    case CType::Int8: return &ffi_type_sint8;
    case CType::Word8: return &ffi_type_uint8;
    case CType::Int16: return &ffi_type_sint16;
    case CType::Word16: return &ffi_type_uint16;
    case CType::Int32: return &ffi_type_sint32;
    case CType::Word32: return &ffi_type_uint32;
    case CType::Int64: return &ffi_type_sint64;
    case CType::Float: return &ffi_type_float;
    case CType::Double: return &ffi_type_double;
    }
    mpl::broken_invariant("a signature has an unknown letter");
}

// libffi holds an integer result as a whole word.
CType as_result(CType type) { return type == CType::Float || type == CType::Double ? type : CType::Int64; }

}  // namespace

struct Calls::Callback {
    Signature& signature;
    Word tag;
    Handler handler;
    std::unique_ptr<ffi_closure, void (*)(void*)> closure{nullptr, ffi_closure_free};

    // The function may free its own callback, so nothing of that is used once it has started.
    static void enter(ffi_cif* /*interface*/, void* result, void** places, void* self) {
        if (!AllocationScope::is_in_c()) {
            mpl::write_standard_error(
                "mpicensus: C has called a Haskell function from a thread of its own or from a finalizer; it may do so "
                "only during a call from Haskell\n");
            std::abort();
        }
        const AllocationScope not_counting(std::nullopt);
        const Callback& callback = *static_cast<Callback*>(self);
        const Signature& signature = callback.signature;
        std::vector<Word> words{callback.tag};
        for (std::size_t index = 0; index < signature.parameters.size(); ++index)
            words.push_back(load_c_value(signature.parameters[index], places[index]));
        const Word bits = Handler(callback.handler)(words);
        if (signature.result != CType::Void) store_c_value(as_result(signature.result), bits, result);
    }
};

Calls::Calls() = default;
Calls::~Calls() = default;

Signature& Calls::signature(const char* letters) {
    std::unique_ptr<Signature>& known = signatures_[letters];
    if (known != nullptr) return *known;
    known = std::make_unique<Signature>();
    known->result = static_cast<CType>(letters[0]);
    for (const char letter : std::string_view(letters).substr(1))
        known->descriptions.push_back(description_of(known->parameters.emplace_back(static_cast<CType>(letter))));
    known->values.resize(known->parameters.size());
    known->places.resize(known->parameters.size());
    if (ffi_prep_cif(&known->interface, FFI_DEFAULT_ABI, static_cast<unsigned>(known->parameters.size()),
                     description_of(known->result), known->descriptions.data()) != FFI_OK) {
        mpl::broken_invariant("libffi has refused a signature");
    }
    return *known;
}

Word Calls::call(Word function, Signature& signature) {
    for (std::size_t index = 0; index < signature.parameters.size(); ++index) {
        signature.places[index] = &signature.values[index];
        store_c_value(signature.parameters[index], arguments_[index], signature.places[index]);
    }
    Word result = 0;
    ffi_call(&signature.interface, std::bit_cast<void (*)()>(function), &result, signature.places.data());
    return load_c_value(as_result(signature.result), &result);
}

Word Calls::new_callback(Signature& signature, Word tag, Handler handler) {
    auto callback = std::make_unique<Callback>(Callback{signature, tag, std::move(handler)});
    void* code = nullptr;
    callback->closure.reset(static_cast<ffi_closure*>(ffi_closure_alloc(sizeof(ffi_closure), &code)));
    if (callback->closure == nullptr || ffi_prep_closure_loc(callback->closure.get(), &signature.interface,
                                                             Callback::enter, callback.get(), code) != FFI_OK) {
        throw std::bad_alloc();
    }
    return callbacks_.insert_or_assign(std::bit_cast<Word>(code), std::move(callback)).first->first;
}

Word Calls::free_callback(Word address) {
    const auto node = callbacks_.extract(address);
    return node.empty() ? 0 : node.mapped()->tag;
}

}  // namespace mc::rts
