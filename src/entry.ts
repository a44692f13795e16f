/**
 * The file that the manifest names, which nothing else imports. A host may serve it from a redirect
 * or with a query, and a chunk that imported it by its plain name would then start Clinch twice.
 */
import "./main";
