#include "census/symbols/demangle.hpp"

#include <gtest/gtest.h>

namespace mc::census {
namespace {

TEST(SourceName, OfCythonsFunctionsIsPythons) {
    EXPECT_EQ(source_name("__pyx_pw_6mpi4py_3MPI_4Comm_293allreduce"), "mpi4py.MPI.Comm.allreduce");
    EXPECT_EQ(source_name("__pyx_pw_4mesh_4Grid_3add_cell"), "mesh.Grid.add_cell");
    EXPECT_EQ(source_name("__pyx_fuse_0__pyx_f_4mesh_5_core_fill.constprop.0"), "mesh._core.fill");
    EXPECT_EQ(source_name("__pyx_tp_new_4mesh_Grid"), "__pyx_tp_new_4mesh_Grid");
}

TEST(SourceName, DropsParametersAndResults) {
    EXPECT_EQ(source_name("_ZNK4mesh7ElementILi3EE8jacobianEv"), "mesh::Element<3>::jacobian");
    EXPECT_EQ(source_name("_Z4growISt4pairIiiEEPT_PFviE"), "grow<std::pair<int, int> >");
    EXPECT_EQ(source_name("_ZN12_GLOBAL__N_14stepEi"), "step");
}

TEST(SourceName, KeepsOperatorsAndLambdas) {
    EXPECT_EQ(source_name("_Znwm"), "operator new");
    EXPECT_EQ(source_name("_ZN4GridclEii"), "Grid::operator()");
    EXPECT_EQ(source_name("_ZN4GridgtERKS_"), "Grid::operator>");
    EXPECT_EQ(source_name("_ZZ4mainENKUliE_clEi"), "main::{lambda(int)#1}::operator()");
}

TEST(SourceName, NamesVariables) {
    EXPECT_EQ(source_name("_ZZ6lookupvE5cache"), "lookup()::cache");
    EXPECT_EQ(source_name("_Z5namesB5cxx11"), "names");
    EXPECT_EQ(source_name("__grid_MOD_field"), "grid::field");
    EXPECT_EQ(source_name("field.0"), "field");
    EXPECT_EQ(source_name("f"), "f");
}

TEST(SourceName, GivesACopyTheNameOfItsFunction) {
    EXPECT_EQ(source_name("solve.part.0"), "solve");
    EXPECT_EQ(source_name("__grid_MOD_sweep._omp_fn.1"), "grid::sweep");
    EXPECT_EQ(source_name("_Z5solvev.cold"), "solve");
}

TEST(ScopeOf, IgnoresScopesInsideArguments) {
    EXPECT_EQ(scope_of("std::vector<a::b>::emplace<c::d>"), "std::vector<a::b>");
    EXPECT_EQ(scope_of("std::map<int, int>::operator[]"), "std::map<int, int>");
    EXPECT_EQ(scope_of("plain"), "");
}

}  // namespace
}  // namespace mc::census
