package io.throng.base.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class EscapesTest {
    @Test
    void aPlayersTextCannotStartALineInATraceOrInItsCauses() {
        var cause = new IllegalArgumentException("bad name: ada\n12:00 INFO forged");
        var thrown = new IllegalStateException("while joining\r\u001B[2J", cause);
        thrown.addSuppressed(new IOException("also\u2028forged"));
        cause.initCause(thrown);

        var text = new StringWriter();
        Escapes.trace(thrown).printStackTrace(new PrintWriter(text));

        assertThat(text.toString().lines().filter(line -> !line.strip().matches("(at|\\.\\.\\.) .*")))
                .containsExactly(
                        "java.lang.IllegalStateException: while joining\\u000D\\u001B[2J",
                        "\tSuppressed: java.io.IOException: also\\u2028forged",
                        "Caused by: java.lang.IllegalArgumentException: bad name: ada\\u000A12:00 INFO forged");
    }

    @Test
    void ordinaryTextStaysAsItIs() {
        assertThat(Escapes.lines("Zoë $1 \\ 日本\n\tnext")).isEqualTo("Zoë $1 \\ 日本\n\tnext");
    }
}
