package io.throng.loadtest.internal.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.throng.base.internal.text.SetupException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
    private static final String HEADER = "frame id x y\n";
    private static final String ROWS = "0 1 0.5 -2\n0 2 8 4.25\n25 1 1.5 -2\n50 2 8 5.25\n";

    @TempDir
    Path dir;

    static Stream<Arguments> spellings() {
        String csv = (HEADER + ROWS).replace(' ', ',');
        return Stream.of(
                arguments("no header", ROWS),
                arguments("no header under a title", "Market square, 3 May 2024\n" + ROWS),
                arguments("no header under prose", "# each row has a frame, an id, x and y\n" + ROWS),
                arguments("tabs", (HEADER + ROWS).replace(' ', '\t')),
                arguments("tabs and spaces", "0\t1\t0.5\t-2\n0  2\t8 4.25\n25\t1\t\t1.5\t-2\n  50\t2\t8\t5.25 \n"),
                arguments("commas", csv),
                arguments("commas and spaces", csv.replace(",", ", ")),
                arguments("semicolons and decimal commas", csv.replace(',', ';').replace('.', ',')),
                arguments("spaces and decimal commas", ROWS.replace('.', ',')),
                arguments(
                        "quoted decimal commas",
                        csv.replaceAll("[^,\n]+", "\"$0\"").replace('.', ',')),
                arguments("CRLF", csv.replace("\n", "\r\n")),
                arguments("CR", csv.replace("\n", "\r")),
                arguments("a spreadsheet's padding", "sep=,\nCrowd,,,,\n,,,,\n" + csv.replace("\n", ",\n") + ",,,,\n"),
                arguments(
                        "comments and blank lines",
                        "% made up\n\n" + HEADER + ROWS.replace("\n", " # seen\n\n// next\n")),
                arguments("a title with numbers", "Recorded 3 5 2024\n" + HEADER + ROWS),
                arguments("a row of units", HEADER + "- - m m\n" + ROWS),
                arguments("units in the header", "Frame ID X (m) Y [m]\n" + ROWS),
                arguments("longer names", "frame_id\tPerson ID\tpos_x\tpos_y\n" + ROWS.replace(' ', '\t')),
                arguments(
                        "a line break in a note",
                        "frame,note,id,x,y\n" + ROWS.replace(' ', ',').replaceAll("(?m)^\\d+,", "$0\"a\n\n# b\",")),
                arguments(
                        "a stray quote",
                        "frame,id,x,y,note\n" + ROWS.replace(' ', ',').replace("\n", ",\"odd\n")),
                arguments("a Markdown fence", "```csv\n" + csv + "```\n"),
                arguments("two files joined", csv + csv),
                arguments("someone seen once", HEADER + ROWS + "25 3 4 4\n"),
                arguments(
                        "other ways to write numbers",
                        "0.0 1.0 .5 \u22122\n0 2 +8 4.25\n2.5e1 01 1.5 -2\n50 2.0 8. 5.25"),
                arguments("names for ids", "0 ann 0.5 -2\n0 bob 8 4.25\n25 ann 1.5 -2\n50 bob 8 5.25\n"),
                arguments(
                        "a header behind #",
                        "# fps: 25\n#ID, Frame, Y, X\n2 50 5.25 8\n1 25 -2 1.5\n1 0 -2 0.5\n2 0 4.25 8\n"),
                arguments("extra columns", """
                        ,Y,note,X,Id,FRAME,gate
                        0,5.25,"left, then ""right\""",8,2,50,north
                        1,-2,,1.5,1,25
                        2,-2,at gate #2,0.5,1,0,
                        3,4.25,,8,2,0,7
                        """));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("spellings")
    void theSamePeopleLoadHoweverTheFileIsWritten(String name, String text) throws IOException {
        assertTheTwoWalkers(load(text, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void unicodeLoadsWithOrWithoutAByteOrderMark(String charset) throws IOException {
        for (String text : List.of(ROWS, "\uFEFF" + ROWS)) {
            Path file = save(text.getBytes(Charset.forName(charset)));

            assertTheTwoWalkers(TraceFile.load(new TraceOptions(file, null, 25, "m")));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,202.5", "1.202,5", "1 202,5", "1'202.5"})
    void thousandsMayBeGroupedInFrontOfADecimalMark(String x) throws IOException {
        assertThat(load("0;1;" + x + ";0\n25;1;1203;0\n", null).get(0).x).containsExactly(1202.5, 1203);
    }

    @Test
    void theFlagNamesColumnsThatTheHeaderDoesNot() throws IOException {
        assertTheTwoWalkers(load("n t who east north\n" + ROWS.replaceAll("(?m)^", "9 "), "_, Frame,id,x,y"));
    }

    @Test
    void centimetresAndTheFrameRateScaleTheTrack() throws IOException {
        Path file = save("# id frame x/cm y/cm z/cm\n7 100 50 0 180\n7 105 150 0 175\n".getBytes(UTF_8));

        Track track = TraceFile.load(new TraceOptions(file, null, 10, "cm")).get(0);

        assertThat(track.seconds).containsExactly(0, 0.5);
        assertThat(track.x).containsExactly(0.5, 1.5);
        assertThat(track.z).containsExactly(1.8, 1.75);
    }

    static Stream<Arguments> unclearColumns() {
        return Stream.of(
                arguments("1 0 0 0\n1 1 0.1 0\n2 0 5 5\n2 1 5 5.1\n", "look like id,frame,x,y"),
                arguments("1 0 0 0\n1 1 0.1 0\n", "look like id,frame,x,y"),
                arguments("0.5 2.5 0 1\n0.6 2.5 1 1\n", "line 1: frame is \"0.5\", not a whole number"),
                arguments("0 0.5 2.5 1\n1 0.6 2.5 1\n", "line 1: id is \"0.5\", not a whole number"),
                arguments(ROWS.replace("\n", " 1.8\n"), "line 1: the columns are ambiguous: there are 5"),
                arguments("a b c d\n" + ROWS, "line 1: the header \"a b c d\" has no frame column"),
                arguments("# time id x y\n" + ROWS, "has no frame column"),
                arguments("frame id x y X\n" + ROWS.replace("\n", " 1\n"), "has more than one x column"),
                arguments("0 1 0 0\n", "nobody appears in more than one frame"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("unclearColumns")
    void unclearColumnsAreRefusedWithTheFlagThatSettlesThem(String text, String cause) {
        assertThatThrownBy(() -> load(text, null))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll(cause, "--trace-columns");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            75 1 abc 0     | x is "abc", not a number
            75 1 0 NaN     | y is "NaN", not a number
            75 1 -Inf 0    | x is "-Inf", not a number
            75 1 1e999 0   | x is "1e999", which is too large
            '#REF! 1 0 0'  | frame is "#REF!", not a number
            75 one 0 0     | id is "one", not a number
            75 1 0         | expected 4 fields but found 3
            75 1 0 0 0     | expected 4 fields but found 5
            1,250 1 0 0    | "1,250" is ambiguous
            25 1.0 9 9     | id "1" is somewhere else in the same frame on line 6
            75 1 999999 0  | the position is over 10 km
            """)
    void aBadRowIsReportedWithItsLine(String row, String cause) {
        String text = ("# comment\n\n" + HEADER + ROWS + row).replace("\n", "\r\n");

        assertThatThrownBy(() -> load(text, null))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("walk.txt line 8: " + cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 3 oops 1\n", "0 3 1\n", "0 3 ? ?\n", "NaN 3 1 1\n", "0 NaN 1 1\n"})
    void aBadFirstRowIsNotTakenForATitle(String row) {
        assertThatThrownBy(() -> load(row + ROWS, null)).hasMessageContaining("line 1: ");
        assertThatThrownBy(() -> load(HEADER + row + ROWS, null)).hasMessageContaining("line 2: ");
    }

    @Test
    void unquotedDecimalCommasBetweenCommasAreRefused() {
        String text = "frame,id,x,y\n0,1,0,5,2,5\n9,1,1,5,2,5\n";

        assertThatThrownBy(() -> load(text, null)).hasMessageContainingAll("line 2", "decimal comma");
        assertThatThrownBy(() -> load(text, "frame,id,x,y")).hasMessageContainingAll("line 2", "decimal comma");
    }

    @Test
    void centimetresReadAsMetresAreRefused() {
        assertThatThrownBy(() -> load("frame id x[cm] y[cm]\n" + ROWS, null))
                .hasMessageContaining("use --trace-unit cm");
        assertThatThrownBy(() -> load("0 1 0 0\n25 1 140 0\n", null))
                .hasMessageContainingAll("140 m/s", "--trace-unit");
    }

    @Test
    void controlCharactersDoNotReachTheTerminal() {
        assertThatThrownBy(() -> load(ROWS + "75 1 a\033[2J\u202E 0", null))
                .hasMessageContaining("x is \"a<U+001B>[2J<U+202E>\"");
    }

    @Test
    void aFileWithNothingToReadSaysWhy() {
        assertThatThrownBy(() -> load("\n \n", null)).hasMessageContaining("the file is empty");
        assertThatThrownBy(() -> load(HEADER, null)).hasMessageContaining("there are no rows");
        assertThatThrownBy(() -> load("Dear reader\n", null))
                .hasMessageContaining("line 1: \"Dear reader\" is not a row");
        assertThatThrownBy(() -> load("PK\3\4\0\0\1", null)).hasMessageContaining("not a text file");
        assertThatThrownBy(() -> TraceFile.load(new TraceOptions(dir.resolve("gone"), null, 25, "m")))
                .hasMessageContaining("gone: no such file");
        assertThatThrownBy(() -> TraceFile.load(new TraceOptions(dir, null, 25, "m")))
                .hasMessageContaining("not a regular file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            frame,id,x      | 25  | m  | has no y column
            frame,id,x,y,x  | 25  | m  | has more than one x column
            frame,id,x,y,w  | 25  | m  | has the unknown name "w"
            frame,id,x,y    | 0   | m  | --trace-fps is 0.0
            frame,id,x,y    | NaN | m  | --trace-fps is NaN
            frame,id,x,y    | 25  | ft | --trace-unit is "ft"; use m or cm
            """)
    void badFlagsAreRefusedBeforeTheFileIsOpened(String columns, double fps, String unit, String cause) {
        assertThatThrownBy(() -> new TraceOptions(dir.resolve("gone"), columns, fps, unit))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(cause);
    }

    private static void assertTheTwoWalkers(List<Track> tracks) {
        assertThat(tracks)
                .extracting(track -> new double[][] {track.seconds, track.x, track.y, track.z})
                .containsExactly(
                        new double[][] {{0, 1}, {0.5, 1.5}, {-2, -2}, {0, 0}},
                        new double[][] {{0, 2}, {8, 8}, {4.25, 5.25}, {0, 0}});
    }

    private List<Track> load(String text, String columns) throws IOException {
        return TraceFile.load(new TraceOptions(save(text.getBytes(UTF_8)), columns, 25, "m"));
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(dir.resolve("walk.txt"), bytes);
    }
}
