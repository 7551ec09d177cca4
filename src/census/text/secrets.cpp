#include "census/text/secrets.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>

namespace mc::census {
namespace {

constexpr std::string_view kMask = "***";
constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

// A word of a name may end in one of these, as PGPASSWORD does.
constexpr auto kSecretEndings =
    std::to_array<std::string_view>({"password", "passwd", "passphrase", "passcode", "secret", "apikey", "accesskey",
                                     "secretkey", "privatekey", "authkey", "credential", "credentials"});
// These have other meanings, as in --key-size and --token-count, so they count only at the end of a name.
constexpr auto kSecretLastWords = std::to_array<std::string_view>(
    {"key", "pass", "pw", "pwd", "auth", "authorization", "bearer", "cookie", "jwt", "sig", "signature"});
constexpr auto kHarmlessLastWords =
    std::to_array<std::string_view>({"file", "path", "dir", "length", "len", "size", "count", "stdin"});

// How the tokens of some widely used services start. `eyJ` is a JSON Web Token.
constexpr auto kTokenStarts =
    std::to_array<std::string_view>({"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "hf_", "sk-",
                                     "sk_live_", "xoxb-", "xoxp-", "AKIA", "ASIA", "AIza", "eyJ"});
constexpr std::size_t kShortestTokenPart = 16;

bool is_letter_or_digit(char byte) { return std::isalnum(static_cast<unsigned char>(byte)) != 0; }
bool is_in_name(char byte) { return is_letter_or_digit(byte) || byte == '-' || byte == '_' || byte == '.'; }

// `--dbPassword2` has `db` and `password`.
std::vector<std::string> words_of_name(std::string_view name) {
    std::vector<std::string> words;
    unsigned char previous = 0;
    for (const unsigned char byte : name) {
        if (std::isalpha(byte) != 0) {
            if (std::isalpha(previous) == 0 || (std::islower(previous) != 0 && std::isupper(byte) != 0))
                words.emplace_back();
            words.back() += static_cast<char>(std::tolower(byte));
        }
        previous = byte;
    }
    return words;
}

bool names_secret(std::string_view name) {
    const std::vector<std::string> words = words_of_name(name);
    if (words.empty() || words.front() == "no" || std::ranges::count(kHarmlessLastWords, words.back()) > 0)
        return false;
    if (words.back().ends_with("token") || std::ranges::count(kSecretLastWords, words.back()) > 0) return true;
    return std::ranges::any_of(words, [](const std::string& word) {
        return std::ranges::any_of(kSecretEndings, [&](std::string_view ending) { return word.ends_with(ending); });
    });
}

// A file's name may start as a token does, but has no long run of letters and digits.
bool is_token(std::string_view word) {
    if (std::ranges::none_of(kTokenStarts, [&](std::string_view start) { return word.starts_with(start); }))
        return false;
    const auto is_part = [](char letter, bool /*wanted*/) { return is_letter_or_digit(letter); };
    return std::search_n(word.begin(), word.end(), kShortestTokenPart, true, is_part) != word.end();
}

std::size_t end_of_name(std::string_view text, std::size_t start) {
    while (start < text.size() && is_in_name(text[start])) ++start;
    return start;
}

// Of a text, from `first` up to `end`.
struct SecretPart {
    std::size_t first = 0;
    std::size_t end = 0;
};

// It ends with its quotes if it has any, and otherwise at one of `ends`.
SecretPart value_at(std::string_view text, std::size_t first, std::string_view ends) {
    first = std::min(text.find_first_not_of(kBlanks, first), text.size());
    if (first == text.size() || (text[first] != '"' && text[first] != '\''))
        return {first, std::min(text.find_first_of(ends, first), text.size())};
    std::size_t end = first + 1;
    while (end < text.size() && text[end] != text[first]) end += text[end] == '\\' ? 2 : 1;
    return {first + 1, std::min(end, text.size())};
}

// In `SCHEME://USER:PASSWORD@HOST`, of which `first` is the start of USER.
SecretPart password_of_url(std::string_view text, std::size_t first) {
    const std::string_view authority = text.substr(first, text.find_first_of("/ \t\r\n", first) - first);
    const std::size_t colon = authority.find(':');
    const std::size_t at = authority.rfind('@');
    return at != kNowhere && colon < at ? SecretPart{first + colon + 1, first + at} : SecretPart{};
}

// The secret that the name from `start` to `end` is, or introduces. Empty if there is none.
SecretPart secret_at(std::string_view text, std::size_t start, std::size_t end) {
    const std::string_view name = text.substr(start, end - start);
    const std::string_view rest = text.substr(end);
    if (is_token(name)) return {start, end};
    if (rest.starts_with("://")) return password_of_url(text, end + 3);
    if (rest.empty() || !names_secret(name)) return {};
    // An argument that starts with the name is all its value, which may have blanks.
    if (rest[0] == '=') return start == 0 ? SecretPart{end + 1, text.size()} : value_at(text, end + 1, " \t\r\n&");
    if (rest[0] == ':') return value_at(text, end + 1, "\n\"'");
    if (rest.starts_with("\":") || rest.starts_with("':")) return value_at(text, end + 2, ",}");
    if (name[0] != '-' || kBlanks.find(rest[0]) == kNowhere) return {};
    const SecretPart value = value_at(text, end, kBlanks);
    return text.substr(value.first).starts_with("--") ? SecretPart{} : value;
}

std::string masked_argument(std::string_view text) {
    if (text.find("PRIVATE KEY-----") != kNowhere) return std::string(kMask);
    std::string out;
    std::size_t copied = 0;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = end_of_name(text, start);
        const SecretPart secret = end > start ? secret_at(text, start, end) : SecretPart{};
        start = std::max(end, start + 1);
        if (secret.first == secret.end) continue;
        out.append(text.substr(copied, secret.first - copied)).append(kMask);
        start = copied = secret.end;
    }
    return out.append(text.substr(copied));
}

}  // namespace

std::vector<std::string> with_secrets_masked(std::vector<std::string> arguments) {
    bool follows_secret_option = false;
    for (std::string& argument : arguments) {
        const bool is_secret = follows_secret_option && !argument.starts_with("--");
        follows_secret_option =
            argument.starts_with('-') && end_of_name(argument, 0) == argument.size() && names_secret(argument);
        argument = is_secret ? std::string(kMask) : masked_argument(argument);
    }
    return arguments;
}

}  // namespace mc::census
