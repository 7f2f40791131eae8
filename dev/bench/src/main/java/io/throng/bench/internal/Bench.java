package io.throng.bench.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs every benchmark once in each round, so that a slow period of the machine affects them all, and rewrites the figures. */
public final class Bench {
    private static final Path FIGURES = Path.of("docs", "figures");
    private static final Path REPORTS = Path.of("loadtest-report");
    private static final String USAGE =
            "scripts/bench [--runs N] [--only NAME,...] [--traces DIR] [--add] [--keep-older], or scripts/bench jmh [NAME]";

    private int runs = 3;
    private String only = "";
    private String traces = "";
    private boolean addsRounds;
    private boolean keepsOlder;

    private Bench(List<String> arguments) {
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String flag = words.next();
            switch (flag) {
                case "--runs" -> runs = parseRuns(valueOf(flag, words));
                case "--only" -> only = valueOf(flag, words);
                case "--traces" -> traces = valueOf(flag, words);
                case "--add" -> addsRounds = true;
                case "--keep-older" -> keepsOlder = true;
                default -> refuse("there is no flag '" + flag + "'");
            }
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        new Bench(List.of(args)).run();
    }

    private void run() throws IOException, InterruptedException {
        List<Section> chosen = choose(only, !traces.isEmpty());
        if (runs > 0 && !chosen.isEmpty()) {
            Path reports = REPORTS.resolve("bench-"
                    + LocalDateTime.now(ZoneOffset.UTC)
                            .format(DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)));
            Ledger ledger = openLedger(reports.resolve("figures-before"));
            for (int number = 1; number <= runs; number++) {
                System.out.println("Round " + number + " of " + runs);
                var round = new Round(reports.resolve("round-" + number), traces);
                for (Section section : chosen) {
                    Map<Figure, Double> values = measure(section, round);
                    ledger.begin(section, addsRounds || number > 1);
                    values.forEach((figure, value) -> ledger.add(section, figure, value));
                    ledger.write(FIGURES);
                    writePage();
                }
            }
        }
        writePage();
        System.out.println("Figures: " + FIGURES.resolve("README.md"));
    }

    /** Copies every JDK's ledger to {@code backup}, drops or marks the figures of older builds, and returns this JDK's ledger. */
    private Ledger openLedger(Path backup) throws IOException {
        String build = Build.fingerprint(Path.of("cli", "target"), Path.of("sdk", "c", "src"));
        var own = new Ledger(Runtime.version().feature(), machine(), build);
        for (Ledger before : Ledger.readAll(Files.createDirectories(FIGURES))) {
            before.write(Files.createDirectories(backup));
            Ledger after = before.asOf(build, keepsOlder);
            after.write(FIGURES);
            int dropped = before.sections().size() - after.sections().size();
            if (dropped > 0) {
                System.out.println("Dropped " + dropped + " tables of older code from JDK " + before.jdk() + "; "
                        + backup + " has a copy");
            }
            if (after.jdk() == own.jdk()) {
                own.sections().putAll(after.sections());
                own.older().addAll(after.older());
            }
        }
        return own;
    }

    private static String valueOf(String flag, Iterator<String> words) {
        if (!words.hasNext()) {
            refuse(flag + " needs a value");
        }
        return words.next();
    }

    private static int parseRuns(String runs) {
        if (!runs.matches("\\d{1,2}")) {
            refuse("--runs is '" + runs + "'; use 1 to 99, or 0 only to write the page again");
        }
        return Integer.parseInt(runs);
    }

    private static Map<Figure, Double> measure(Section section, Round round) throws InterruptedException {
        Map<Figure, Double> values = new LinkedHashMap<>();
        for (Figure figure : section.figures()) {
            List<JsonNode> results = new ArrayList<>();
            for (Job job : figure.jobs()) {
                results.add(round.resultOf(job));
            }
            values.put(figure, figure.value().applyAsDouble(results));
        }
        return values;
    }

    private static void writePage() throws IOException {
        new FiguresPage(Sections.all(), Ledger.readAll(FIGURES)).write(FIGURES);
    }

    private static List<Section> choose(String only, boolean hasTraces) {
        List<String> known = Sections.all().stream().map(Section::name).toList();
        List<String> names = only.isEmpty()
                ? known
                : Stream.of(only.split(",", -1))
                        .flatMap(name -> name.equals(Sections.SCALE)
                                ? Scale.sections().stream().map(Section::name)
                                : Stream.of(name))
                        .toList();
        names.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> refuse("there is no benchmark '" + name + "'; use " + Sections.SCALE + ", "
                        + String.join(", ", known)));
        List<Section> chosen = new ArrayList<>(Sections.all());
        chosen.removeIf(section -> !names.contains(section.name()));
        if (!hasTraces
                && chosen.removeIf(section ->
                        section.jobs().stream().anyMatch(job -> job.arguments().contains(Job.TRACES)))) {
            System.out.println("The recorded crowds are left out; name their folder with --traces");
        }
        return chosen;
    }

    private static String machine() throws IOException {
        Path info = Path.of("/proc/cpuinfo");
        String processor = (Files.isReadable(info) ? Files.readAllLines(info) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        return Runtime.getRuntime().availableProcessors() + " cores of " + processor + ", "
                + System.getProperty("os.name") + ", Java " + System.getProperty("java.version");
    }

    private static void refuse(String why) {
        System.err.println("bench: " + why + "\nUsage: " + USAGE);
        System.exit(2);
    }
}
