package io.throng.cli.internal;

import io.throng.admin.internal.AdminPort;
import io.throng.admin.internal.http.AdminKey;
import io.throng.base.internal.text.Addresses;
import io.throng.base.internal.text.SetupException;
import io.throng.engine.internal.service.EngineService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The flags of a process's admin port. */
final class AdminOptions {
    static final int ENGINE_PORT = 7460;
    static final int GATEWAY_PORT_OFFSET = 1000;

    private static final String OFF = "off";

    @Option(
            names = "--admin",
            paramLabel = "HOST[:PORT]",
            description = "Where to serve metrics, health and admin routes, or 'off'. The default port is "
                    + ENGINE_PORT + ", or for 'gateway' the --listen port plus " + GATEWAY_PORT_OFFSET
                    + ". If the default port is taken, a free one is used.")
    String address = "127.0.0.1";

    @Option(
            names = "--admin-key",
            paramLabel = "FILE",
            description = "The file with the secret that admin routes require. It is created if it is missing.")
    Path keyFile = Path.of(System.getProperty("user.home"), ".throng", "admin.key");

    private boolean hasUsualPort;

    void check() {
        if (!address.equals(OFF)) {
            var unused = resolve(0);
        }
    }

    /** @param usualPort the port to use if {@code --admin} names only a host */
    void start(int usualPort, Services services) {
        if (address.equals(OFF)) {
            return;
        }
        InetSocketAddress wanted = resolve(usualPort);
        var key = new AdminKey(keyFile);
        services.everySecond(key::refresh);
        AdminPort port = open(wanted, key);
        services.setAdminPort(port);
        services.announce("Metrics and admin routes are at http://" + Addresses.format(port.address()) + "/");
    }

    /** Has a follower that is on a free port also listen on the usual one, once it is the primary and that port is free. */
    void takeUsualPortOncePrimary(EngineService engine, Services services) {
        if (address.equals(OFF) || namesPort()) {
            return;
        }
        InetSocketAddress usual = resolve(ENGINE_PORT);
        services.everySecond(() -> services.withAdminPort(port -> {
            if (!hasUsualPort && port.address().getPort() != ENGINE_PORT && engine.isPrimary()) {
                try {
                    port.alsoListen(usual);
                    hasUsualPort = true;
                    LoggerFactory.getLogger(AdminOptions.class)
                            .info("Metrics and admin routes are now also at http://{}/", Addresses.format(usual));
                } catch (IOException e) {
                    // The old engine, or the gateways of its 'throng up', may keep the port for any length of time.
                }
            }
        }));
    }

    /** Falls back to a free port if the default port is taken. A port that the user named has to be available. */
    AdminPort open(InetSocketAddress wanted, AdminKey key) {
        try {
            return new AdminPort(wanted, key, System::nanoTime);
        } catch (IOException e) {
            if (namesPort() || wanted.getPort() == 0) {
                throw new SetupException(
                        "cannot listen on --admin " + address + " (" + e.getMessage()
                                + "); stop what is using it, or choose another address",
                        e);
            }
            AdminPort other = open(new InetSocketAddress(wanted.getAddress(), 0), key);
            LoggerFactory.getLogger(AdminOptions.class)
                    .warn(
                            "The admin port is {}, since {} is taken; fix it with --admin HOST:PORT",
                            other.address().getPort(),
                            wanted.getPort());
            return other;
        }
    }

    private InetSocketAddress resolve(int usualPort) {
        // The JDK would read a bare number, such as a port without its host, as an IPv4 address.
        if (address.matches("\\d*")) {
            throw new SetupException("--admin is '" + address + "'; write HOST, HOST:PORT or off");
        }
        try {
            return Addresses.parse(namesPort() ? address : address + ":" + usualPort);
        } catch (SetupException e) {
            throw new SetupException("--admin: " + e.getMessage(), e);
        }
    }

    private boolean namesPort() {
        return address.lastIndexOf(':') > address.lastIndexOf(']');
    }
}
