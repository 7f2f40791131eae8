package io.throng.loadtest.internal.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the benchmarks in rounds, so that a slow spell of the machine falls on all of them, and rewrites the figures after each. */
public final class Bench {
    private static final Path FIGURES = Path.of("docs", "figures");
    private static final String USAGE =
            "scripts/bench [--runs N] [--only NAME,...] [--traces DIR], or scripts/bench jmh [NAME]";

    private Bench() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Map<String, String> flags = new HashMap<>(Map.of("--runs", "3", "--only", "", "--traces", ""));
        for (int i = 0; i < args.length; i += 2) {
            if (i + 1 == args.length || flags.replace(args[i], args[i + 1]) == null) {
                refuse("'" + args[i] + "' is no flag with a value");
            }
        }
        String runs = requireNonNull(flags.get("--runs"));
        if (!runs.matches("\\d{1,2}")) {
            refuse("--runs is '" + runs + "'; use 1 to 99, or 0 only to write the page again");
        }
        String traces = requireNonNull(flags.get("--traces"));
        run(choose(requireNonNull(flags.get("--only")), !traces.isEmpty()), Integer.parseInt(runs), traces);
    }

    private static void run(List<Section> chosen, int runs, String traces) throws IOException, InterruptedException {
        int jdk = Runtime.version().feature();
        var ledger = new Ledger(jdk, machine(), new TreeMap<>());
        Ledger.readAll(Files.createDirectories(FIGURES)).stream()
                .filter(earlier -> earlier.jdk() == jdk)
                .forEach(earlier -> ledger.sections().putAll(earlier.sections()));
        for (int number = 1; number <= runs; number++) {
            System.out.println("Round " + number + " of " + runs);
            var round = new Round(Path.of("loadtest-report", "jdk-" + jdk + "-round-" + number), traces);
            for (Section section : chosen) {
                Map<Figure, Double> values = measure(section, round);
                if (number == 1) {
                    ledger.sections().remove(section.name());
                }
                values.forEach((figure, value) -> ledger.add(section, figure, value));
                ledger.write(FIGURES);
                writePage();
            }
        }
        writePage();
        System.out.println("Figures: " + FIGURES.resolve("README.md"));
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
        List<String> names = only.isEmpty() ? known : List.of(only.split(",", -1));
        names.stream()
                .filter(name -> !known.contains(name))
                .forEach(name -> refuse("there is no benchmark '" + name + "'; use " + String.join(", ", known)));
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
