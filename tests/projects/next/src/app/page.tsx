import styles from './page.module.css';

export default function Page() {
  return (
    <main>
      <h1>Shop</h1>
      <p className={styles.note}>Prices include tax.</p>
      <button className={styles.tool}><i className="fa fa-search" /></button>
    </main>
  );
}
