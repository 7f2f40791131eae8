package io.throng.cli.internal;

import java.net.URI;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.lang.model.SourceVersion;

/**
 * The files of the project that {@code throng new} writes.
 *
 * @param name the name of the Maven artifact and of its jar
 */
record Starter(String name, String javaPackage) {
    private static final String TEMPLATE_PACKAGE = "io.throng.starter";
    private static final List<String> SOURCES =
            List.of("main/Walker", "main/Game", "main/WalkerBot", "main/Play", "main/package-info", "test/GameTest");

    /** Names the project after its folder, as far as Maven and Java allow. */
    static Starter named(String folder) {
        String plain = Normalizer.normalize(folder, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9_]+", "-")
                .replaceAll("^-|-$", "");
        String name = plain.isEmpty() ? "game" : plain;
        String word = name.replace("-", "");
        return new Starter(name, SourceVersion.isName(word) && !word.equals("java") ? word : "game" + word);
    }

    /** Each file's text, by its path in the project. */
    Map<String, String> files(String version, URI repository) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("pom.xml", "project/pom.xml");
        files.put("README.md", "project/README.md");
        files.put(".gitignore", "project/gitignore");
        for (String source : SOURCES) {
            String path = "src/" + source.replace("/", "/java/%s/") + ".java";
            files.put(path.formatted(javaPackage), path.formatted(TEMPLATE_PACKAGE.replace('.', '/')));
        }
        files.replaceAll((path, template) -> Installation.resource("starter/" + template)
                .replace(TEMPLATE_PACKAGE, javaPackage)
                .replace("@package@", javaPackage)
                .replace("@name@", name)
                .replace("@version@", version)
                .replace("@repository@", repository.toASCIIString().replace("&", "%26")));
        return files;
    }
}
