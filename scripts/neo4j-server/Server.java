import java.nio.file.Path;
import java.util.Map;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.graphdb.QueryExecutionException;

/** Runs Neo4j in the given folder, by the neo4j.conf there, until the process is told to end. */
public class Server {
    public static void main(String[] arguments) throws InterruptedException {
        Path home = Path.of(arguments[0]);
        DatabaseManagementService service = new DatabaseManagementServiceBuilder(home)
                .loadPropertiesFromFile(home.resolve("neo4j.conf"))
                .build();
        Runtime.getRuntime().addShutdownHook(new Thread(service::shutdown));
        try {
            service.database("system").executeTransactionally(
                    "ALTER USER neo4j SET PASSWORD $password CHANGE NOT REQUIRED",
                    Map.of("password", System.getenv("NEO4J_PASSWORD")));
        } catch (QueryExecutionException error) {
            // Neo4j refuses to set the password that a user has already.
            if (!error.getMessage().contains("cannot be the same")) {
                error.printStackTrace();
                System.exit(1);
            }
        }
        System.out.println("SAGA: ready");
        Thread.currentThread().join();
    }
}
