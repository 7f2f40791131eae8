package io.throng.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.cli.internal.Bank.Customer;
import io.throng.cli.internal.Bank.Ledger;
import io.throng.client.ThrongClient;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;

/**
 * Java clients of the {@link Bank}, in a process that can be put on another host. It obeys lines on its input, {@code
 * join TOKEN} and {@code play}, and prints a line as each is done. It ends with its input, or if any client is dropped.
 */
final class Customers {
    private static final int CALLS_IN_A_PLAY = 20;

    private final List<ThrongClient> clients = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();
    private int deposits;

    private Customers() {}

    public static void main(String[] args) {
        Queue<String> orders = new ConcurrentLinkedQueue<>();
        var input = CompletableFuture.runAsync(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(orders::add));
        var customers = new Customers();
        for (int done = 1; ; done++) {
            customers.pollUntil(() -> !orders.isEmpty() || input.isDone());
            String order = orders.poll();
            if (order == null) {
                return;
            }
            System.out.println("done " + done + ": "
                    + (order.equals("play") ? customers.play() : customers.join(order.substring("join ".length()))));
        }
    }

    private String join(String token) {
        ThrongClient client = ThrongClient.connect(token, new Bank());
        clients.add(client);
        numbers.add(0);
        pollUntil(() -> client.state() == ThrongClient.State.PLAYING);
        return view(client);
    }

    /** Everyone makes calls, one to a poll. Returns the distinct views, once all have seen them all arrive. */
    private String play() {
        for (int call = 0; call < CALLS_IN_A_PLAY; call++) {
            for (int i = 0; i < clients.size(); i++) {
                numbers.set(i, numbers.get(i) + 1);
                clients.get(i).own(Customer.class).orElseThrow().deposit.call(numbers.get(i));
                deposits++;
            }
            pollUntil(() -> true);
        }
        pollUntil(() -> clients.stream()
                .allMatch(client ->
                        client.world().gameState(Ledger.class).deposits.get() >= deposits));
        // A spawn that was lost is sent again, and the ledger may overtake it.
        pollUntil(() -> clients.stream()
                .allMatch(client -> client.world().actors(Customer.class).size() >= clients.size()));
        return String.join(
                " | ", clients.stream().map(Customers::view).distinct().toList());
    }

    private static String view(ThrongClient client) {
        Ledger ledger = client.world().gameState(Ledger.class);
        return ledger.visits.get() + " visits, "
                + client.world().actors(Customer.class).size() + " customers, " + ledger.deposits.get() + " deposits"
                + (ledger.isMuddled.get() ? " out of order" : "");
    }

    private void pollUntil(BooleanSupplier isDone) {
        Launched.await("the customers get there", () -> {
            for (ThrongClient client : clients) {
                client.poll();
                client.disconnect().ifPresent(why -> {
                    throw new AssertionError("customer " + clients.indexOf(client) + " was dropped: " + why);
                });
            }
            return isDone.getAsBoolean();
        });
    }
}
