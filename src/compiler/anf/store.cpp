#include "compiler/anf/store.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "bytecode/archive.hpp"
#include "compiler/anf/builder.hpp"
#include "compiler/anf/occurrences.hpp"
#include "compiler/anf/program.hpp"
#include "compiler/support/diagnostics.hpp"

namespace mc::compiler::anf {

enum class AtomTag : std::uint8_t { Void, Variable, Global, Constant, Number, Text, RootStack };

// The shape of the stored form, written once for both directions. A Coder supplies what differs: plain values, list
// lengths, and the things that are stored by number or allocated on reading.
template <class Coder>
class StoredShape {
public:
    void definition(Definition& definition, Object*& object) {
        coder().plain(definition.state, definition.role, definition.is_recursive, definition.generation,
                      definition.size);
        this->object(object);
    }

    void object(Object*& pointer) {
        Object& object = coder().node(pointer);
        coder().plain(object.kind, object.type);
        coder().atom(object.birth);
        if (object.kind == Object::Kind::Construct) {
            coder().constructor(object.constructor);
            atoms(object.fields);
            return;
        }
        coder().plain(object.inlining, object.has_cost_centre, object.is_wrapper, object.diverges);
        binders(object.parameters);
        if (object.kind == Object::Kind::Function) binder(object.caller_stack);
        term(object.body);
    }

private:
    Coder& coder() { return static_cast<Coder&>(*this); }

    void term(Term*& pointer) {
        Term& step = coder().node(pointer);
        coder().plain(step.kind);
        switch (step.kind) {
        case Term::Kind::Let:
            coder().plain(step.is_recursive);
            binders(step.variables);
            for (Variable* variable : step.variables) object(variable->object);
            return term(step.next);
        case Term::Kind::Bind:
            operation(step.operation);
            binders(step.variables);
            return term(step.next);
        case Term::Kind::Tail: return operation(step.operation);
        case Term::Kind::Switch:
            coder().atom(step.subject);
            coder().length(step.alternatives);
            for (Alternative& each : step.alternatives) alternative(each);
            return;
        case Term::Kind::Unreachable: return;
        }
    }

    void operation(Operation& operation) {
        coder().plain(operation.kind, operation.primitive);
        if (operation.kind == Operation::Kind::Push) broken_invariant("library code has a cost centre");
        atoms(operation.operands);
        coder().atom(operation.stack);
    }

    void alternative(Alternative& alternative) {
        coder().plain(alternative.kind, alternative.number);
        if (alternative.kind == Alternative::Kind::Constructor) coder().constructor(alternative.constructor);
        binders(alternative.fields);
        term(alternative.body);
    }

    void atoms(std::vector<Atom>& atoms) {
        coder().length(atoms);
        for (Atom& atom : atoms) coder().atom(atom);
    }

    void binder(Variable*& pointer) {
        Variable& variable = coder().bind(pointer);
        coder().plain(variable.representation, variable.type, variable.is_stack, variable.is_evaluated,
                      variable.is_strict);
    }

    void binders(std::vector<Variable*>& variables) {
        coder().length(variables);
        for (Variable*& variable : variables) binder(variable);
    }
};

namespace {

struct StoredNumbers {
    std::unordered_map<const Definition*, std::size_t> definitions;
    std::unordered_map<const Constructor*, std::size_t> constructor_numbers;
    std::vector<const Constructor*> constructors;
};

class Encoder : public StoredShape<Encoder> {
public:
    explicit Encoder(StoredNumbers& numbers) : numbers_(numbers) {}

    std::string take() { return writer_.take(); }

    template <class... Ts>
    void plain(const Ts&... values) {
        writer_(values...);
    }

    template <class T>
    void length(const std::vector<T>& list) {
        writer_(list.size());
    }

    template <class T>
    T& node(T* pointer) {
        return *pointer;
    }

    Variable& bind(Variable* variable) {
        variable->slot = variable_count_++;
        return *variable;
    }

    void constructor(const Constructor* constructor) {
        const auto [entry, is_new] = numbers_.constructor_numbers.emplace(constructor, numbers_.constructors.size());
        if (is_new) numbers_.constructors.push_back(constructor);
        writer_(entry->second);
    }

    void atom(Atom atom) {
        if (const Variable* variable = atom.variable()) return writer_(AtomTag::Variable, variable->slot);
        if (const Definition* global = atom.global()) return writer_(AtomTag::Global, numbers_.definitions.at(global));
        if (const auto* number = atom.as<Number>()) return writer_(AtomTag::Number, number->bits);
        if (const auto* text = atom.as<Text>()) return writer_(AtomTag::Text, text->bytes);
        if (const auto* root = atom.as<RootStack>()) return writer_(AtomTag::RootStack, root->module);
        if (atom.is_void()) return writer_(AtomTag::Void);
        writer_(AtomTag::Constant);
        auto* constant = const_cast<Object*>(atom.constant());  // StoredShape reads and writes alike.
        object(constant);
    }

private:
    StoredNumbers& numbers_;
    bytecode::Writer writer_;
    std::uint32_t variable_count_ = 0;
};

// Writes what `StoredLibrary::Entries` reads.
class EntryWriter {
public:
    void add(const Name& name, const std::string& bytes) {
        const auto start = static_cast<std::uint32_t>(bytes_.size());
        starts_.append(reinterpret_cast<const char*>(&start), sizeof start);
        bytecode::Writer entry;
        entry(name.module, name.text, bytes);
        bytes_ += entry.take();
    }

    void save(bytecode::Writer& writer) const { writer(starts_, bytes_); }

private:
    std::string starts_;
    std::string bytes_;
};

std::pair<std::string_view, std::string_view> spelling(const Name& name) {
    return {name.module.view(), name.text.view()};
}

}  // namespace

class StoredLibrary::Decoder : public StoredShape<Decoder> {
public:
    Decoder(StoredLibrary& library, std::string_view bytes)
        : library_(library), make_(library.program_.arena()), reader_(bytes) {}

    template <class... Ts>
    void plain(Ts&... values) {
        reader_(values...);
    }

    template <class T>
    void length(std::vector<T>& list) {
        list.resize(reader_.number());
    }

    template <class T>
    T& node(T*& pointer) {
        pointer = make_.arena().make<T>();
        return *pointer;
    }

    Variable& bind(Variable*& variable) {
        variable = variables_.emplace_back(make_.variable());
        return *variable;
    }

    void constructor(const Constructor*& constructor) {
        const std::size_t number = reader_.number();
        const Constructor*& decoded = library_.decoded_constructors_.at(number);
        if (decoded == nullptr) {
            const Entry entry = library_.constructors_.at(number);
            Constructor description;
            description.name = Name::global(entry.module, entry.text);
            bytecode::Reader(entry.bytes)(description.type, description.tag, description.family_size,
                                          description.fields, description.refines_types);
            decoded = library_.program_.constructor(std::move(description));
        }
        constructor = decoded;
    }

    void atom(Atom& atom) { atom = read_atom(); }

private:
    Atom read_atom() {
        switch (reader_.read<AtomTag>()) {
        case AtomTag::Void: return {};
        case AtomTag::Variable: return variables_.at(reader_.number());
        case AtomTag::Global: {
            const Entry entry = library_.definitions_.at(reader_.number());
            return &library_.program_.definition(Name::global(entry.module, entry.text));
        }
        case AtomTag::Constant: {
            Object* constant = nullptr;
            object(constant);
            return static_cast<const Object*>(constant);
        }
        case AtomTag::Number: return Number{reader_.number()};
        case AtomTag::Text: return Text{reader_.read<Symbol>()};
        case AtomTag::RootStack: return RootStack{reader_.read<Symbol>()};
        }
        broken_invariant("the library image is damaged");
    }

    StoredLibrary& library_;
    Builder make_;
    bytecode::Reader reader_;
    std::vector<Variable*> variables_;
};

std::string store(std::vector<const Definition*> definitions) {
    std::sort(definitions.begin(), definitions.end(),
              [](const Definition* a, const Definition* b) { return spelling(a->name) < spelling(b->name); });
    StoredNumbers numbers;
    for (const Definition* definition : definitions)
        numbers.definitions.emplace(definition, numbers.definitions.size());

    EntryWriter stored_definitions;
    for (const Definition* definition : definitions) {
        Encoder encoder(numbers);
        Definition stored = *definition;
        // StoredShape reads and writes alike.
        auto* object = const_cast<Object*>(stored.object != nullptr ? stored.object : stored.source);
        if (stored.object != nullptr) stored.state = Definition::State::Done;
        if (object != nullptr) encoder.definition(stored, object);
        stored_definitions.add(stored.name, encoder.take());
    }
    EntryWriter stored_constructors;
    for (const Constructor* constructor : numbers.constructors) {
        bytecode::Writer details;
        details(constructor->type, constructor->tag, constructor->family_size, constructor->fields,
                constructor->refines_types);
        stored_constructors.add(constructor->name, details.take());
    }
    bytecode::Writer writer;
    writer(stored_definitions, stored_constructors);
    return writer.take();
}

StoredLibrary::StoredLibrary(std::string_view saved, Program& program) : program_(program) {
    bytecode::Reader reader(saved);
    reader(definitions_, constructors_);
    decoded_constructors_.resize(constructors_.size());
}

StoredLibrary::Entry StoredLibrary::Entries::at(std::size_t index) const {
    if (index >= size()) broken_invariant("the library image is damaged");
    std::uint32_t start = 0;
    std::memcpy(&start, starts_.data() + index * sizeof start, sizeof start);
    Entry entry;
    bytecode::Reader(bytes_.substr(start))(entry.module, entry.text, entry.bytes);
    return entry;
}

std::optional<StoredLibrary::Entry> StoredLibrary::find(const Name& name) const {
    const auto wanted = spelling(name);
    for (std::size_t low = 0, high = definitions_.size(); low < high;) {
        const std::size_t middle = std::midpoint(low, high);
        const Entry entry = definitions_.at(middle);
        const auto order = std::pair(entry.module, entry.text) <=> wanted;
        if (order == 0) return entry;
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return std::nullopt;
}

bool StoredLibrary::decode(Definition& definition) {
    const std::optional<Entry> entry = find(definition.name);
    if (!entry || entry->bytes.empty()) return false;
    Object* object = nullptr;
    Decoder(*this, entry->bytes).definition(definition, object);
    analyse_occurrences(*object, program_.arena());
    definition.source = object;
    if (definition.state == Definition::State::Done) definition.object = object;
    return true;
}

}  // namespace mc::compiler::anf
