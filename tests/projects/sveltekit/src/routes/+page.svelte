<main>
  <h1>Shop</h1>
  <p class="note">Prices include {1 < 2 ? 'tax' : ''}.</p>
  <button class="tool"><i class="fa fa-search"></i></button>
</main>

<style>
  .tool { width: 40px; height: 40px; }
  .note { color: #999; }
</style>
