// Modules that import each other.
//
// Note [Boot files]
// `M.hs-boot` is checked as if it were `M`, and has no code. So what it declares has the Names that `M` will give it,
// and an importer's code refers to definitions that the back end gets later. `M` declares it all anew, and must then
// have each value and instance that the boot file promised, at the same type.
#include <algorithm>

#include "compiler/typecheck/checker.hpp"

namespace mc::compiler::types {

void Checker::check_boot_file(const std::vector<DeclaredInstance>& instances) {
    std::vector<Promise>& promises = environment_.promises[module_.name];
    for (const ast::ForeignDeclaration& signature : module_.foreigns) {
        const Type* type = source_.convert(*signature.type);
        environment_.add_value(signature.name.name, {type});
        result_.interface.values.push_back(signature.name.name);
        promises.push_back({signature.name.name, type, signature.span});
    }
    for (const DeclaredInstance& declared : instances) {
        const Instance& instance = *declared.instance;
        promises.push_back({instance.name, type_of_instance(type_arena_, instance), instance.span, true});
    }
}

void Checker::check_promises() {
    const auto found = environment_.promises.find(module_.name);
    if (found == environment_.promises.end()) return;
    std::unordered_map<Name, const Type*> defined;
    for (const Name& name : result_.interface.values) defined[name] = environment_.find_value(name)->type;
    for (const Instance* instance : result_.interface.instances)
        defined[instance->name] = type_of_instance(type_arena_, *instance);
    for (const Promise& promise : found->second) {
        const std::string subject = promise.is_instance ? "this instance" : quote(promise.name.text.view());
        const Type* actual = defined[promise.name];
        if (actual == nullptr) {
            reporter_.error(promise.span, "the boot file declares " + subject + ", but its module does not define it");
        } else if (!solver_.try_equal(promise.type, actual)) {
            TypePrinter printer;
            reporter_
                .error(promise.span, "the boot file gives " + subject + " the type " + printer.quoted(promise.type))
                .add_hint("its module gives it " + printer.quoted(actual));
        }
    }
}

}  // namespace mc::compiler::types
