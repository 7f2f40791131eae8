package io.throng.toml.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.throng.base.internal.text.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TomlTest {
    @Test
    void aByteOrderMarkIsNeitherTextNorCountedInTheSize() throws IOException {
        assertThat(read("\uFEFFa = 1".getBytes(UTF_8), 5)).isEqualTo("a = 1");
    }

    @Test
    void aFileOneByteOverTheLimitIsRefused() {
        assertThatThrownBy(() -> read("a = 12".getBytes(UTF_8), 5))
                .hasMessageStartingWith("game.toml is far too large");
    }

    @Test
    void anotherEncodingIsRefusedAtItsFirstBadLine() {
        assertThatThrownBy(() -> read("a = 1\nb = 2\nc = 'é'\n".getBytes(ISO_8859_1), 100))
                .hasMessageStartingWith("game.toml, line 3: this is not UTF-8");
        assertThatThrownBy(() -> read("a = 1".getBytes(UTF_16), 100))
                .hasMessageStartingWith("game.toml, line 1: this is not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void everyKindOfLineEndGivesTheSameValuesAndLines(String end) throws IOException {
        Node root = parse(String.join(end, "a = '''x", "y'''", "", "b = 2"));

        assertThat(root.get("a").string()).isEqualTo("x\ny");
        assertThat(root.get("b").place()).isEqualTo("game.toml, line 4");
        assertThatThrownBy(() -> read(String.join(end, "a = 1", "", "b = 'é'").getBytes(ISO_8859_1), 100))
                .hasMessageStartingWith("game.toml, line 3:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"b = ", "a = 2", "b = 'open", "[table", "b = 2024-13-45"})
    void aSyntaxErrorNamesItsLine(String second) {
        assertThatThrownBy(() -> parse("a = 1\n" + second + "\n\n\nc = 3\n"))
                .isInstanceOf(SetupException.class)
                .hasMessageStartingWith("game.toml, line 2: this is not TOML");
    }

    @Test
    void aWrongValueNamesItsLineItsPathAndTheWayOut() {
        Node ports = parse("[server]\n\n'my ports' = [1, 70000]").get("server").get("my ports");

        assertThat(ports.list().get(0).whole(1, 65535)).isEqualTo(1);
        assertThatThrownBy(() -> ports.list().get(1).whole(1, 65535))
                .hasMessage("game.toml, line 3: server.\"my ports\"[1] is 70000; use a whole number from 1 to 65535");
    }

    @Test
    void aMissingValueNamesTheLineOfItsTable() {
        Node server = parse("a = 1\n[server]\nport = 1").get("server");

        assertThatThrownBy(server.get("name")::string)
                .hasMessage("game.toml, line 2: server.name is missing; give text in quotes");
    }

    @Test
    void anUnknownKeyListsTheKnownOnes() {
        assertThatThrownBy(() -> parse("port = 1\nprot = 2").allowOnly(List.of("port", "name")))
                .hasMessage("game.toml, line 2: prot is not known; use port, name");
    }

    @Test
    void aTableKeepsTheFilesOrderAndAnAbsentOneIsEmpty() {
        Node root = parse("z = 1\na = 2\nm = 3");

        assertThat(root.table().keySet()).containsExactly("z", "a", "m");
        assertThat(root.get("absent").table()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "inf", "'1'", "true"})
    void onlyAFiniteNumberIsANumber(String value) {
        assertThatThrownBy(parse("a = " + value).get("a")::number).hasMessageEndingWith("use a finite number");
    }

    @Test
    void aDateIsNotText() {
        assertThatThrownBy(parse("a = 2024-01-02").get("a")::string).hasMessageEndingWith("use text in quotes");
    }

    @Test
    void aValueInAMessageIsEscapedAndShortened() {
        assertThatThrownBy(parse("a = \"x\\n" + "y".repeat(100) + "\"").get("a")::bool)
                .hasMessage("game.toml, line 1: a is \"x\\n" + "y".repeat(56) + "...; use true or false");
    }

    @Test
    void aMistakeInAVeryLargeFileIsNamedByItsKeysAlone() {
        Node root = parse("# padding\n".repeat(110_000) + "a = 1");

        assertThatThrownBy(root.get("a")::bool).hasMessage("game.toml: a is 1; use true or false");
    }

    private static Node parse(String text) {
        return new Toml("game.toml", text).root();
    }

    private static String read(byte[] file, int maxBytes) throws IOException {
        return Toml.readText("game.toml", new ByteArrayInputStream(file), maxBytes);
    }
}
