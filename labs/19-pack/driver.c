#include "kit/driver.h"
#include "pack.h"

TASK(settings)
{
    if (rank == in_int("from"))
        send_settings(in_int("steps"), in_double("tolerance"), *in_text("method"), in_int("to"),
                      comm);
    if (rank != in_int("to"))
        return;
    char method[] = "?";
    receive_settings(out_array(int, "steps", 1), out_array(double, "tolerance", 1), method,
                     in_int("from"), comm);
    put_text("method", method);
}

TASK(series)
{
    if (rank == in_int("from"))
        send_series(&(Series){in_text("name"), in_count("values"), in_array(double, "values")},
                    in_int("to"), comm);
    if (rank != in_int("to"))
        return;
    const Series series = receive_series(in_int("from"), comm);
    put_owned_text("name", series.name);
    put_value("series.n", series.n);
    if (in_int("n") > 0)
        put_owned_array("values", series.values, in_int("n"));
}

// A formula crosses to and from the judge in prefix order: its symbols, and its numbers.
typedef struct {
    char *symbol, *end;
    double *number;
} Cursor;

static Node *build(Cursor *cursor)
{
    Node *node = malloc(sizeof *node);
    *node = (Node){.symbol = *cursor->symbol++};
    if (node->symbol == NUMBER) {
        node->value = *cursor->number++;
    } else {
        node->left = build(cursor);
        node->right = build(cursor);
    }
    return node;
}

// A wrong tree may be too large, or have a cycle. A '?' marks a number that has children.
static void flatten(const Node *node, Cursor *cursor)
{
    if (!node || cursor->symbol == cursor->end)
        return;
    const int is_number = node->symbol == NUMBER;
    *cursor->symbol++ = is_number && (node->left || node->right) ? '?' : node->symbol;
    if (is_number) {
        *cursor->number++ = node->value;
    } else {
        flatten(node->left, cursor);
        flatten(node->right, cursor);
    }
}

TASK(formula)
{
    const int numbers = in_int("numbers"), room = 2 * numbers + 1;
    if (rank == in_int("from")) {
        Cursor cursor = {.symbol = in_text("symbols"), .number = in_array(double, "values")};
        send_formula(numbers > 0 ? build(&cursor) : NULL, in_int("to"), comm);
    }
    if (rank != in_int("to"))
        return;
    char *symbols = calloc(room + 1, 1);
    double *values = calloc(room, sizeof *values);
    flatten(receive_formula(in_int("from"), comm), &(Cursor){symbols, symbols + room, values});
    put_text("symbols", symbols);
    put_array("values", values, numbers);
    free(symbols);
    free(values);
}
