package io.throng.bench.internal;

import java.util.List;

/** One table of the page. Its name is what {@code --only} takes. */
record Section(String name, String title, List<Figure> figures) {

    Section(String name, String title, Figure... figures) {
        this(name, title, List.of(figures));
    }

    List<Job> jobs() {
        return figures.stream()
                .flatMap(figure -> figure.jobs().stream())
                .distinct()
                .toList();
    }
}
