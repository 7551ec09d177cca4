// A GMP integer that frees itself.
#pragma once

#include <gmp.h>

namespace mc::rts {

class BigNumber {
public:
    explicit BigNumber(unsigned long value = 0) { mpz_init_set_ui(number_, value); }
    BigNumber(const BigNumber&) = delete;
    BigNumber& operator=(const BigNumber&) = delete;
    ~BigNumber() { mpz_clear(number_); }

    operator mpz_ptr() { return number_; }    // NOLINT(google-explicit-constructor)
    mpz_ptr operator->() { return number_; }  // Some of GMP's functions are macros.

private:
    mpz_t number_;
};

}  // namespace mc::rts
