package io.throng.admin.internal;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import io.throng.admin.internal.http.Refusal;
import io.throng.admin.internal.http.Reply;
import io.throng.admin.internal.http.Route;
import io.throng.admin.internal.http.Router;
import io.throng.admin.internal.http.Subtree;
import io.throng.gateway.internal.web.WebFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.BiConsumer;

/**
 * Serves the page that shows the {@link InspectRoutes}. The viewer puts this page in a frame. The admin key is therefore typed into a
 * page of the admin port's own origin, and no other origin needs to be let in.
 */
final class AdminPage implements Subtree {
    private static final String PREFIX = "/viewer/";

    private AdminPage() {}

    static void addTo(Router router) {
        router.add(Route.open("/", () -> file("admin/index.html")));
        router.add(PREFIX, new AdminPage());
    }

    @Override
    public boolean needsKey() {
        return false;
    }

    /** Serves the page's scripts and styles, some of which it shares with the viewer. No other page is to run on this origin. */
    @Override
    public Reply answer(String method, String target, byte[] body, BiConsumer<String, String> headers) {
        if (!method.equals("GET") || target.endsWith(".html")) {
            throw noSuchFile();
        }
        return file(target);
    }

    private static Reply file(String name) {
        try {
            WebFile file = WebFile.read(null, PREFIX + name);
            if (file == null) {
                throw noSuchFile();
            }
            return new Reply(HTTP_OK, file.type() + "; charset=utf-8", file.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Refusal noSuchFile() {
        return new Refusal(HTTP_NOT_FOUND, "there is no such file; the admin page is at /");
    }
}
