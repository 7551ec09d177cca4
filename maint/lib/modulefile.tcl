#%Module1.0
# For Environment Modules and Lmod. It finds the installation from its own path, so use it in place or link to it.
module-whatis "Heap census and backtraces for MPI jobs"

set path $ModulesCurrentModulefile
while {[file type $path] eq "link"} {
    set path [file join [file dirname $path] [file readlink $path]]
}
set root [file normalize [file dirname $path]/../../..]

prepend-path PATH $root/bin
prepend-path CPATH $root/include
