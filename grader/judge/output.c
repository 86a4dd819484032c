// Compares printed text word by word, so that layout and number format cost nothing.
#include "diagnose/text.h"
#include "judge/trial.h"

#define IGNORED " \t\n\r\f\v,.:;!"
#define ANY_NUMBER "<number>"

enum {
    CONTEXT_SHOWN = 60
};

typedef enum {
    TOKEN_END,
    TOKEN_WORD, // letters, or any one other character
    TOKEN_NUMBER,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    size_t length;
    double number;
} Token;

static gboolean is_letter(char byte)
{
    return g_ascii_isalpha(byte) || (byte & 0x80);
}

static gboolean starts_number(const char *at)
{
    at += *at == '-' || *at == '+';
    return g_ascii_isdigit(at[*at == '.']);
}

static Token next_token(const char **text)
{
    const char *at = *text;
    while (*at && strchr(IGNORED, *at) && !starts_number(at))
        at++;
    Token token = {.kind = *at ? TOKEN_WORD : TOKEN_END, .start = at};
    char *end = (char *)at + (*at != '\0');
    if (starts_number(at)) {
        token.kind = TOKEN_NUMBER;
        token.number = g_ascii_strtod(at, &end);
    } else if (g_str_has_prefix(at, ANY_NUMBER)) {
        end = (char *)at + strlen(ANY_NUMBER);
    } else {
        while (is_letter(*at) && is_letter(*end))
            end++;
    }
    token.length = (size_t)(end - at);
    *text = end;
    return token;
}

static gboolean tokens_agree(Token expected, Token actual, double tolerance)
{
    if (expected.kind == TOKEN_WORD && expected.length > 1 && *expected.start == '<')
        return actual.kind == TOKEN_NUMBER;
    if (expected.kind != actual.kind)
        return FALSE;
    if (expected.kind == TOKEN_NUMBER)
        return values_close(expected.number, actual.number, tolerance);
    return expected.length == actual.length &&
           g_ascii_strncasecmp(expected.start, actual.start, expected.length) == 0;
}

const char *got_output(Case *c, int rank)
{
    Trial *trial = trial_of(c);
    if (!trial->recording)
        trial_misuse(trial, "only REVIEW can see output");
    if (!trial->recording || (rank != OVERALL && !trial_has_rank(trial, rank)))
        return "";
    const Run *run = trial->recording->run;
    g_autoptr(GString) all = g_string_new(NULL);
    for (int each = 0; each < run->size; each++) {
        gsize size;
        const char *bytes = g_bytes_get_data(run->ranks[each].output, &size);
        if (size == 0 || (rank != OVERALL && rank != each))
            continue;
        g_string_append_len(all, bytes, (gssize)size);
        g_string_append(all, bytes[size - 1] == '\n' ? "" : "\n");
    }
    return trial_keep(trial, text_printable(all->str, (gssize)all->len));
}

const double *got_numbers(Case *c, int rank, int *count)
{
    const char *text = got_output(c, rank);
    double *numbers = new_array(c, double, strlen(text) + 1);
    *count = 0;
    for (Token token; (token = next_token(&text)).kind != TOKEN_END;)
        if (token.kind == TOKEN_NUMBER)
            numbers[(*count)++] = token.number;
    return numbers;
}

// The line that holds the token, or the last line once the text has ended.
static void add_line(Finding *finding, const char *label, const char *text, Token token)
{
    const char *at = token.start;
    while (token.kind == TOKEN_END && at > text && g_ascii_isspace(at[-1]))
        at--;
    const char *start = at;
    while (start > text && start[-1] != '\n' && at - start < CONTEXT_SHOWN)
        start--;
    const int length = (int)(at - start) + (int)MIN(strcspn(at, "\n"), CONTEXT_SHOWN);
    finding_add_detail(finding, label, "%.*s%s", length, start,
                       length == 0               ? "(nothing)"
                       : token.kind == TOKEN_END ? " (and no more)"
                                                 : "");
}

static void report(Trial *trial, int rank, Token expected, Token actual, gboolean silent)
{
    g_autofree char *who =
        rank == OVERALL ? g_strdup("the program") : g_strdup_printf("rank %d", rank);
    g_autofree char *wanted = g_strndup(expected.start, MIN(expected.length, CONTEXT_SHOWN));
    g_autofree char *found = g_strndup(actual.start, MIN(actual.length, CONTEXT_SHOWN));
    if (silent)
        wrong_result(&trial->kit, rank, "%s printed nothing", who);
    else if (actual.kind == TOKEN_END)
        wrong_result(&trial->kit, rank, "%s stopped printing where `%s` should follow", who,
                     wanted);
    else if (expected.kind == TOKEN_END)
        wrong_result(&trial->kit, rank, "%s printed more than it should", who);
    else
        wrong_result(&trial->kit, rank, "%s printed `%s` where it should print `%s`", who, found,
                     wanted);
}

void output_check(Trial *trial, const Expectation *expectation, int rank)
{
    const char *const wanted = expectation->elements, *const found = got_output(&trial->kit, rank);
    const char *wanted_rest = wanted, *found_rest = found;
    Token expected, actual;
    do {
        expected = next_token(&wanted_rest);
        actual = next_token(&found_rest);
        if (expected.kind == TOKEN_END && actual.kind == TOKEN_END)
            return;
    } while (tokens_agree(expected, actual, expectation->tolerance));
    report(trial, rank, expected, actual, !*found);
    add_line(trial->finding, "expected", wanted, expected);
    add_line(trial->finding, "actual", found, actual);
    if (expected.kind == TOKEN_NUMBER && expectation->tolerance > 0)
        finding_add_detail(trial->finding, "within", "%g", expectation->tolerance);
    trial->finding_help = expectation->help;
    if (!expectation->help && expected.kind == TOKEN_END)
        trial->finding_help = "print your own notes to stderr, which is not graded";
}
